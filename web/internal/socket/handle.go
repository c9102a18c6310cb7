package socket

import (
	"time"

	"github.com/coder/websocket"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/wire"
)

// handler answers one type of message after hello.
type handler func(c *socket, s *hub.Session, m *message) error

var handlers = map[string]handler{
	"seek":    (*socket).seek,
	"cancel":  func(_ *socket, s *hub.Session, _ *message) error { return s.Cancel() },
	"create":  (*socket).create,
	"join":    (*socket).join,
	"watch":   (*socket).watch,
	"leave":   (*socket).leave,
	"resign":  command(match.Resign),
	"claim":   command(match.Claim),
	"decline": command(match.Decline),
	"offer":   offer(match.MakeOffer),
	"accept":  offer(match.Accept),
	"host":    (*socket).host,
	"enter":   (*socket).enter,
	"steer":   (*socket).steer,
}

var errHelloFirst = match.Refusal{Code: wire.CodeHelloFirst, Message: "Say hello first."}

// handle answers one message, and reports whether it was a plain move.
func (c *socket) handle(kind websocket.MessageType, frame []byte) (plain bool) {
	read, session := time.Now(), c.session.Load()
	c.pulse.hear(read)
	move, plain := plainMove(frame)
	if plain = plain && kind == websocket.MessageText && session != nil; plain {
		c.move(session, &move, read)
		return true
	}
	if session != nil {
		session.Wait()
	}
	switch m := decode(kind, frame); {
	case m.err == nil && m.kind == "move" && session != nil:
		if move = m.move(); m.err == nil {
			c.move(session, &move, read)
		} else {
			c.unmoved(m.err, m.ref)
		}
	case !c.messages.spend():
		c.answer(c.server.config.Refusals.Refuse(limit.Messages), m.ref)
	default:
		c.answer(c.dispatch(session, m), m.ref)
	}
	return false
}

// answer sends the error of a message, if it had one.
func (c *socket) answer(err error, ref string) {
	if err != nil {
		c.refuse(err, ref)
	}
	if c.messages.abused() {
		c.tooFast()
	}
}

func (c *socket) tooFast() {
	c.close(websocket.StatusPolicyViolation, "The client keeps sending too fast.")
}

func (c *socket) dispatch(session *hub.Session, m *message) error {
	run := handlers[m.kind]
	switch {
	case m.err != nil:
		return m.err
	case m.kind == "ping":
		c.say("pong", nil)
		return nil
	case m.kind == "hello":
		return c.hello(m)
	case run == nil && m.kind != "move":
		m.fail(wire.CodeBadMessage, "There is no message of type %.40q.", m.kind)
		return m.err
	case session == nil:
		return errHelloFirst
	}
	return run(c, session, m)
}

// move is tried whatever the socket's allowance.
func (c *socket) move(s *hub.Session, m *moveMessage, read time.Time) {
	ref := m.ref
	s.Move(m.match, m.command, func(changed bool, err error) {
		if changed {
			c.server.metrics.move.Observe(time.Since(read).Seconds())
		} else {
			c.unmoved(err, ref)
		}
	})
}

// unmoved counts a move that changed nothing against the socket's allowance.
func (c *socket) unmoved(err error, ref string) {
	if !c.messages.spend() && err != nil {
		err = c.server.config.Refusals.Refuse(limit.Messages)
	}
	c.answer(err, ref)
}

func (c *socket) refuse(err error, ref string) {
	e := encode.Error(err)
	e.Ref = ref
	c.server.metrics.errors.WithLabelValues(e.Code).Inc()
	c.say("error", e)
}
