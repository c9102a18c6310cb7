package client

import "slices"

type (
	// Subscribe asks for a topic's message, such as that of [wire.TopicMe], now and
	// after each change. A Client subscribes again on each new socket.
	Subscribe struct {
		Topic string `json:"topic"`
		// Only may be [wire.OnlySeeks], for the lobby.
		Only string `json:"only,omitempty"`
		// Key is the key of a watch link, for [wire.TopicEvent].
		Key string `json:"key,omitempty"`
	}
	// Unsubscribe ends a subscription.
	Unsubscribe struct {
		Topic string `json:"topic"`
	}
)

func (Subscribe) kind() string   { return "subscribe" }
func (Unsubscribe) kind() string { return "unsubscribe" }

// forgetTopic keeps a topic from being subscribed to again. It also clears away the
// subscriptions that were refused.
func (s *session) forgetTopic(topic string) {
	s.subscriptions = slices.DeleteFunc(s.subscriptions, func(i *intent) bool {
		return i == nil || i.Message.(Subscribe).Topic == topic
	})
}
