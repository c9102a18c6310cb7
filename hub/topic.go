package hub

import (
	"fmt"

	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

type (
	// Topic names something that a session can subscribe to.
	Topic = subscriber.Topic
	// TopicView is all that a topic has to say at one moment. It must not be changed.
	TopicView = subscriber.TopicView
	// TopicSink is a Sink that also has the method Publish(TopicView). Any other sink
	// is sent nothing of a subscription.
	TopicSink = subscriber.TopicSink
	// MeView is the view of the topic "me": the player's unfinished matches, and the
	// finished ones in which a rematch offer stands.
	MeView = subscriber.MeView
	// MyMatch is a match in brief, as one of its players sees it.
	MyMatch = subscriber.MyMatch
)

// Subscribe sends the sink a topic's view. It sends it again after each change, at
// most once a second. After a refusal the session has no subscription to the topic.
func (s *Session) Subscribe(topic Topic) error {
	return s.subscribe(topic, func(sub *subscriber.Subscriber) error {
		start, known := s.service.topics[topic]
		if !known {
			return noSuchTopic(topic)
		}
		return start(sub)
	})
}

// subscribe runs a request that starts a subscription, and ends that if it is refused.
func (s *Session) subscribe(topic Topic, start func(*subscriber.Subscriber) error) error {
	return s.request(func() error {
		err := start(s.subscriber)
		if err != nil {
			s.subscriber.Unsubscribe(topic)
		}
		return err
	})
}

// Unsubscribe ends the subscription to a topic, if the session has one.
func (s *Session) Unsubscribe(topic Topic) error {
	return s.request(func() error {
		if _, known := s.service.topics[topic]; !known {
			return noSuchTopic(topic)
		}
		s.subscriber.Unsubscribe(topic)
		return nil
	})
}

func noSuchTopic(topic Topic) error {
	return match.Refusal{Code: "bad_message", Message: fmt.Sprintf("There is no topic %.40q.", topic)}
}
