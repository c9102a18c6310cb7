package protocol

import (
	"slices"
	"sync"

	"github.com/mutorere/mutorere/web/internal/encode"
)

// say sends a message of the given type. Its fields are a struct from package wire, or nil.
func (p *Peer) say(kind string, fields any) { p.send(outgoing{body: encode.Message(kind, fields)}) }

// topic marks a message that is obsolete once a later one has the same topic and id.
type topic uint8

const (
	noTopic topic = iota
	stateTopic
	watchersTopic
	groupTopic
	announcementTopic
	// reactionTopic has the side as its id.
	reactionTopic
	// subscribedTopic is for all that a client can subscribe to, with its name as the id.
	subscribedTopic
)

// outgoing is one message, in parts so that many peers can share its body.
type outgoing struct {
	topic topic
	// id names the match or group that the message is about.
	id         string
	head, tail string
	body       []byte
}

// maxWaiting bounds the messages kept for a client that is not reading. A newer
// state replaces an older one, so only the client's own requests can add so many.
const maxWaiting = 128

// outbox holds the messages that wait while the network is behind.
type outbox struct {
	// mu guards waiting, and is held during Conn.Send so that messages keep their
	// order. Hubs take it while holding locks of their own, so nothing may call the
	// session while holding it.
	mu      sync.Mutex
	waiting []outgoing
}

// send writes a message now or, if the network is behind, keeps it. It never blocks.
func (p *Peer) send(m outgoing) {
	o := &p.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting) == 0 && !p.conn.Backlogged() {
		p.conn.Send(m.head, m.body, m.tail)
		return
	}
	if m.topic != noTopic {
		o.waiting = slices.DeleteFunc(o.waiting, func(old outgoing) bool { return old.topic == m.topic && old.id == m.id })
	}
	if len(o.waiting) >= maxWaiting {
		p.conn.Close(closePolicyViolation, "The client asks but does not read its answers.")
		return
	}
	if m.topic == stateTopic {
		m.body = slices.Clone(m.body) // the hub only lends it
	}
	o.waiting = append(o.waiting, m)
}

// Writable sends the waiting messages, until the network falls behind again.
func (p *Peer) Writable() {
	o := &p.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) > 0 && !p.conn.Backlogged() {
		m := o.waiting[0]
		p.conn.Send(m.head, m.body, m.tail)
		o.waiting = slices.Delete(o.waiting, 0, 1)
	}
}
