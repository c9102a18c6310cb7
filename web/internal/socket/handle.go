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
	"watch":   func(c *socket, s *hub.Session, m *message) error { return c.lookUp(m, "match", s.Watch) },
	"leave":   (*socket).leave,
	"resign":  command(match.Resign),
	"claim":   command(match.Claim),
	"decline": command(match.Decline),
	"offer":   offer(match.MakeOffer),
	"accept":  offer(match.Accept),
	"host":    (*socket).host,
	"enter":   func(c *socket, s *hub.Session, m *message) error { return c.lookUp(m, "group", s.Enter) },
	"steer":   (*socket).steer,
}

var errHelloFirst = match.Refusal{Code: wire.CodeHelloFirst, Message: "Say hello first."}

func (c *socket) handle(kind websocket.MessageType, frame []byte) {
	read := time.Now()
	m, session := decode(kind, frame), c.session.Load()
	var err error
	switch {
	case m.err == nil && m.kind == "move" && session != nil:
		err = c.move(session, m, read)
	case !c.messages.spend():
		err = c.server.config.Refusals.Refuse(limit.Messages)
	default:
		err = c.dispatch(session, m)
	}
	if err != nil {
		c.refuse(err, m.ref)
	}
	if c.messages.abused() {
		c.close(websocket.StatusPolicyViolation, "The client keeps sending too fast.")
	}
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

// move is tried whatever the socket's allowance, and counts against it only if
// it changes nothing.
func (c *socket) move(s *hub.Session, m *message, read time.Time) error {
	changed, err := do(s, m, m.move())
	if changed {
		c.server.metrics.move.Observe(time.Since(read).Seconds())
	} else if !c.messages.spend() && err != nil {
		return c.server.config.Refusals.Refuse(limit.Messages)
	}
	return err
}

func (c *socket) refuse(err error, ref string) {
	e := encode.Error(err)
	e.Ref = ref
	c.server.metrics.errors.WithLabelValues(e.Code).Inc()
	c.say("error", e)
}
