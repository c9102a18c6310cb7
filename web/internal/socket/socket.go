package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/limit"
)

// socket is one client's connection. One goroutine at a time reads it. A move
// is left to its hub, and the next message waits until that has answered.
type socket struct {
	server *Server
	client *limit.Client
	ws     *websocket.Conn
	out    outbox
	pulse  pulse

	// These belong to the message being handled.
	messages allowance
	player   match.Player

	// session is nil until hello.
	session atomic.Pointer[hub.Session]
	// closing holds the close code once the server has decided on one.
	closing atomic.Int32
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// read reads until the socket ends, or until a message other than a plain move
// has grown its stack. A fresh goroutine goes on then, which halves the stack
// that a waiting socket holds.
func (c *socket) read() {
	open, plain := true, true
	defer func() {
		if cause := recover(); cause != nil {
			c.server.service.Panicked("socket", cause, debug.Stack())
			c.closing.Store(int32(websocket.StatusInternalError))
			_ = c.ws.Close(websocket.StatusInternalError, broken) // the peer may have gone
			open = false
		}
		if open {
			go c.read()
		} else {
			c.end()
		}
	}()
	for open && plain {
		kind, reader, err := c.ws.Reader(context.Background())
		if open = err == nil; open {
			open, plain = c.receive(kind, reader)
		}
	}
}

func (c *socket) receive(kind websocket.MessageType, reader io.Reader) (open, plain bool) {
	// Taken only now, so that a quiet socket holds no buffer.
	frame := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(frame)
	frame.Reset()
	if _, err := frame.ReadFrom(reader); err != nil {
		if errors.Is(err, websocket.ErrMessageTooBig) {
			// Closing on unread data would reset the connection, and lose the close code.
			c.endSession()
			_ = c.ws.Close(websocket.StatusMessageTooBig, "A message is at most 4096 bytes.")
		}
		return false, false
	}
	c.out.conn.overhead.Add(-int64(maxHeader + frame.Len()))
	return true, c.closing.Load() != 0 || c.handle(kind, frame.Bytes())
}

// close starts the closing handshake, which can take seconds, without waiting.
func (c *socket) close(code websocket.StatusCode, reason string) {
	if !c.closing.CompareAndSwap(0, int32(code)) {
		return
	}
	go func() {
		c.endSession()
		_ = c.ws.Close(code, reason) // the peer may have gone
	}()
}

// endSession ends the session. It is excused unless the client was at fault.
func (c *socket) endSession() {
	if session := c.session.Load(); session != nil {
		code := websocket.StatusCode(c.closing.Load())
		session.Close(code != 0 && code != websocket.StatusPolicyViolation)
	}
}

func (c *socket) end() {
	c.endSession()
	c.pulse.stop()
	_ = c.ws.CloseNow() // it may be closed already
	c.client.Close()
	c.server.remove(c)
}
