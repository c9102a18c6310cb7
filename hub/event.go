package hub

import (
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

type (
	// EventView is the view of the topic "event": a group as its watch link shows it.
	// Its Group is nil once the link has been revoked, which ends the subscription.
	EventView = subscriber.EventView
	// FinishedMatch is one of a group's matches, as its standings counted it.
	FinishedMatch = subscriber.FinishedMatch
)

// WatchEvent subscribes to the topic "event" for the group that has a watch key, in
// place of any other. After a refusal the session has no subscription to the topic.
func (s *Session) WatchEvent(key string) error {
	return s.subscribe(subscriber.Event, func(sub *subscriber.Subscriber) error {
		sub.Unsubscribe(subscriber.Event)
		watchKey, ok := code.Parse(key, code.Watch)
		if !ok {
			return refusal.NoEvent
		}
		return s.service.groups.Watch(sub, watchKey)
	})
}

// refuseKeyless answers a Subscribe to the topic "event", which needs WatchEvent.
func refuseKeyless(*subscriber.Subscriber) error {
	return match.Refusal{Code: "bad_message", Message: "The topic event needs the key of a watch link."}
}

// Event returns the group that has a watch key, as a watcher sees it. The view is
// shared, and must not be changed.
func (s *Service) Event(key string) (*GroupView, error) {
	watchKey, ok := code.Parse(key, code.Watch)
	if !ok {
		return nil, refusal.NoEvent
	}
	view, err := s.groups.Event(watchKey)
	return view, refusal.From(err)
}
