package pollconn

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/connection"
	"github.com/mutorere/mutorere/web/wire"
)

const (
	// maxHeld is one request that only listens, and one that waits for the answer to its messages.
	maxHeld = 2
	// maxInbox bounds the bytes that wait for the reader. The client repeats what was not taken.
	maxInbox = 64 << 10
	// maxEmptyRequests bounds the requests between two heartbeats that neither bring nor
	// confirm a message. No limit on messages sees them.
	maxEmptyRequests = 200
	// hangUpWait is how long a client has to ask again after a held request was broken off.
	// A proxy may have done that, but so does a browser when its tab is closed.
	hangUpWait = 3 * time.Second
)

var (
	errNoSession = match.Refusal{Code: wire.CodeNotFound, Reason: "no_session", Message: "There is no such session, or it has ended. Open a new one."}
	errOffset    = match.Refusal{Code: wire.CodeBadMessage, Message: "offset must be from 0 to the number of messages that the server has received."}
	errReceived  = match.Refusal{Code: wire.CodeBadMessage, Message: "received must be from 0 to the number of messages that the server has sent."}

	// goodbye answers a client that has asked to close.
	goodbye = connection.Closure{Code: 1000}
)

// heldRequest is a request that waits for something to answer with.
type heldRequest struct {
	// released is closed when the request should be answered.
	released chan struct{}
	// isReleased says whether that has happened.
	isReleased bool
	// asked is set if the request brought a new message.
	asked bool
}

// release needs Conn.mu.
func (r *heldRequest) release() {
	if !r.isReleased {
		r.isReleased = true
		close(r.released)
	}
}

// exchange takes in a request, holds it for as long as it allows or until there is
// news, and returns the answer's JSON. ctx ends if the client breaks the request off.
func (c *Conn) exchange(ctx context.Context, request *wire.PollRequest) ([]byte, error) {
	now := time.Now()
	c.heartbeat.Heard(now)
	c.receivePong(request.Pong, now)

	wasBacklogged := c.Backlogged()
	held, err := c.take(request)
	if err != nil {
		return nil, err
	}
	if wasBacklogged {
		c.handler.Writable()
	}

	timeout := time.NewTimer(waitOf(request))
	defer timeout.Stop()
	select {
	case <-held.released:
	case <-timeout.C:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		c.abandon(held)
		return nil, ctx.Err()
	}
	return c.answer(held, request.Close)
}

func waitOf(request *wire.PollRequest) time.Duration {
	return time.Duration(min(max(request.WaitMs, 0), wire.MaxPollWaitMs)) * time.Millisecond
}

func (c *Conn) receivePong(pong string, now time.Time) {
	if pong == "" {
		return
	}
	nonce, _ := strconv.ParseUint(pong, 16, 64) // a wrong pong is ignored, as on a socket
	c.mu.Lock()
	delay := c.pingDelay
	c.mu.Unlock()
	latest, average, ok := c.heartbeat.Pong(nonce, now.Add(-delay))
	if ok {
		c.handler.RoundTrip(latest, average)
	}
}

// take acts on a request's fields, and holds it.
func (c *Conn) take(request *wire.PollRequest) (*heldRequest, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if request.Offset < 0 || request.Offset > c.received {
		return nil, errOffset
	}
	if request.Received < 0 || request.Received > c.confirmed+len(c.unconfirmed) {
		return nil, errReceived
	}
	if c.hangUp != nil {
		c.hangUp.Stop()
		c.hangUp = nil
	}

	confirmedAny := c.confirm(request.Received)
	repeats := min(c.received-request.Offset, len(request.Messages))
	tookAny := c.enqueue(request.Messages[repeats:])
	if !confirmedAny && !tookAny {
		c.emptyRequests++
	}
	if c.emptyRequests > maxEmptyRequests && c.server.register.LimitOverhead {
		c.close(connection.TooFast)
	}
	if request.Close {
		c.end()
	}
	return c.hold(tookAny), nil
}

// confirm drops the messages that the client has, and reports whether there were any.
// The caller holds c.mu.
func (c *Conn) confirm(received int) bool {
	if received <= c.confirmed {
		return false
	}
	c.unconfirmed = slices.Delete(c.unconfirmed, 0, received-c.confirmed)
	c.confirmed = received
	return true
}

// enqueue passes on as many new messages as there is room for, and reports whether there
// were any. The caller holds c.mu.
func (c *Conn) enqueue(messages []json.RawMessage) bool {
	waiting := 0
	for _, data := range c.inbox {
		waiting += len(data)
	}
	if len(messages) == 0 || waiting >= maxInbox || c.state != open {
		return false
	}
	c.inbox = append(c.inbox, messages...)
	c.received += len(messages)
	c.startReader()
	return true
}

// hold adds a request to those that wait, and releases it at once if there is news.
// The caller holds c.mu.
func (c *Conn) hold(asked bool) *heldRequest {
	if len(c.held) == maxHeld {
		c.held[0].release()
		c.held = slices.Delete(c.held, 0, 1)
	}
	request := &heldRequest{released: make(chan struct{}), asked: asked}
	c.held = append(c.held, request)
	if len(c.unconfirmed) > 0 || c.ping != "" || c.state != open {
		request.release()
	}
	return request
}

// announce has news carried to the client. If the newest request asked something, it
// goes alone, and the other stays to listen: a move then takes one request from each
// player. Otherwise both go, because one may be a repeat that nobody is waiting for. They
// also do with a backlog, which only a new request can confirm. The caller holds c.mu.
func (c *Conn) announce() {
	if len(c.held) == 0 {
		return
	}
	newest := c.held[len(c.held)-1]
	if newest.asked && !c.backlogged() {
		newest.release()
		return
	}
	c.releaseAll()
}

// releaseAll needs c.mu.
func (c *Conn) releaseAll() {
	for _, request := range c.held {
		request.release()
	}
}

// unhold needs c.mu.
func (c *Conn) unhold(request *heldRequest) {
	c.held = slices.DeleteFunc(c.held, func(r *heldRequest) bool { return r == request })
}

// abandon forgets a request that was broken off.
func (c *Conn) abandon(request *heldRequest) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unhold(request)
	if request.isReleased {
		c.releaseAll() // the news that it was to carry needs another request
	}
	if len(c.held) == 0 && c.hangUp == nil {
		c.hangUp = time.AfterFunc(hangUpWait, c.Abort)
	}
}

// answer returns a wire.PollAnswer with all that the client has not confirmed. It is
// written by hand, because the messages are JSON already.
func (c *Conn) answer(request *heldRequest, clientCloses bool) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unhold(request)
	closure := c.closure
	if clientCloses {
		closure = goodbye
	}
	if c.state == ended && closure.Code == 0 {
		return nil, errNoSession
	}

	size := 128 // for all but the messages
	for _, m := range c.unconfirmed {
		size += len(m) + len(",")
	}
	text := append(make([]byte, 0, size), `{"received":`...)
	text = strconv.AppendInt(text, int64(c.received), 10)
	text = append(text, `,"offset":`...)
	text = strconv.AppendInt(text, int64(c.confirmed), 10)
	text = append(text, `,"messages":[`...)
	for i, m := range c.unconfirmed {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, m...)
	}
	text = append(text, ']')

	switch {
	case closure.Code != 0:
		why, _ := json.Marshal(wire.Close(closure)) // a number and a string always encode
		text = append(append(text, `,"close":`...), why...)
		c.end()
	case c.ping != "":
		text = append(text, `,"ping":"`+c.ping+`"`...)
		c.ping, c.pingDelay = "", time.Since(c.pingedAt)
	}
	return append(text, '}'), nil
}
