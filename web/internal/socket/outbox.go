package socket

import (
	"bytes"
	"slices"
	"sync"
)

// maxWaiting bounds the messages kept for a client that is not reading. Only
// its own requests can add that many, since news replaces older news.
const maxWaiting = 128

// topic marks a message that a later one on the same subject makes obsolete.
type topic uint8

const (
	noTopic topic = iota
	stateTopic
	watchersTopic
	groupTopic
)

// outgoing is one message, in parts so that its body can be shared.
type outgoing struct {
	topic      topic
	about      string
	head, tail string
	body       []byte
}

// outbox writes messages in order, and never blocks.
type outbox struct {
	conn eagerConn

	mu      sync.Mutex
	waiting []outgoing
}

// send reports false if too many messages are waiting.
func (o *outbox) send(m outgoing) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting) == 0 && !o.conn.backlogged() {
		o.write(m)
		return true
	}
	if m.topic != noTopic {
		o.waiting = slices.DeleteFunc(o.waiting, func(w outgoing) bool { return w.topic == m.topic && w.about == m.about })
	}
	if len(o.waiting) >= maxWaiting {
		return false
	}
	if m.topic == stateTopic {
		m.body = bytes.Clone(m.body) // the hub reuses it
	}
	o.waiting = append(o.waiting, m)
	return true
}

// resume is called when the network has taken all that was written.
func (o *outbox) resume() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) > 0 && !o.conn.backlogged() {
		o.write(o.waiting[0])
		o.waiting = slices.Delete(o.waiting, 0, 1)
	}
}

func (o *outbox) write(m outgoing) {
	whole := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(whole)
	whole.Reset()
	whole.Write(appendHeader(whole.AvailableBuffer(), textFrame, len(m.head)+len(m.body)+len(m.tail)))
	whole.WriteString(m.head)
	whole.Write(m.body)
	whole.WriteString(m.tail)
	_, _ = o.conn.Write(whole.Bytes()) // a failed connection is the reader's to notice
}
