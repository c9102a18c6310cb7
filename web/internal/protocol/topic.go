package protocol

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

var _ hub.TopicSink = (*Peer)(nil)

func (*Peer) subscribe(session *hub.Session, m *message) error {
	name := m.topic()
	if m.err != nil {
		return m.err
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

// Publish implements hub.TopicSink.
func (p *Peer) Publish(view hub.TopicView) {
	p.send(outgoing{topic: subscribedTopic, id: string(view.Topic()), body: encode.Topic(view)})
}
