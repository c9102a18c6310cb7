package protocol

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

func (*Peer) subscribe(session *hub.Session, m *message) error {
	name := m.topic()
	onlySeeks := m.onlySeeks(name)
	if m.err != nil {
		return m.err
	}
	if name == wire.TopicEvent {
		return watchEvent(session, m)
	}
	if onlySeeks {
		return session.SubscribeToSeeks()
	}
	return session.Subscribe(name)
}

func (p *Peer) unsubscribe(session *hub.Session, m *message) error {
	name := m.topic()
	if m.err != nil {
		return m.err
	}
	if err := session.Unsubscribe(name); err != nil {
		return err
	}
	p.say("unsubscribed", wire.Unsubscribed{Topic: string(name)})
	return nil
}

func (m *message) topic() hub.Topic {
	m.require("topic")
	return hub.Topic(m.text("topic"))
}

// onlySeeks reads the field that narrows a subscription to the lobby.
func (m *message) onlySeeks(topic hub.Topic) bool {
	if !m.has("only") {
		return false
	}
	if m.text("only") != wire.OnlySeeks || topic != wire.TopicLobby {
		m.fail(wire.CodeBadMessage, "The field only must be seeks, and goes with the topic lobby.")
	}
	return true
}

// Publish implements hub.TopicSink.
func (p *Peer) Publish(view hub.TopicView) {
	p.send(outgoing{topic: subscribedTopic, id: string(view.Topic()), body: encode.Topic(view)})
}

// watchEvent spends none of the address's wrong ids. A watch key is too long to guess,
// and a hall full of revoked links must not keep a school from its matches.
func watchEvent(session *hub.Session, m *message) error {
	m.require("key")
	key := m.text("key")
	if m.err != nil {
		return m.err
	}
	return session.WatchEvent(key)
}
