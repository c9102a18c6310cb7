// Package wsconn carries messages over WebSockets. It accepts connections, reads
// and frames messages, writes without blocking and keeps a heartbeat. It knows
// nothing of what the messages mean: that is up to each connection's [Handler].
//
// An open connection has one goroutine, its reader, and one timer. Whoever sends
// a message writes it to the network on their own goroutine. A second goroutine
// runs only while the network is behind, or during the closing handshake.
//
// The lock order is heartbeat.mu, then transport.mu. Server.mu is never held
// together with either. No lock is held during a call to a Handler, so a Handler
// may hold locks of its own while it calls its Conn.
package wsconn

import (
	"bytes"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// Handler is the protocol that is spoken on one connection.
type Handler interface {
	// Opened is called once the connection has been admitted, before any Receive.
	Opened()
	// Receive handles one message, and must not keep data. Only the reader calls
	// it, so calls never overlap. Unless it reports that it used little stack, the
	// reader moves to a new goroutine, which frees the stack that has grown.
	Receive(data []byte, isText bool, readAt time.Time) (usedLittleStack bool)
	// Writable says that the network has taken the whole backlog.
	Writable()
	// Awaited reports whether other people are waiting on this peer, in which case
	// its silence is noticed sooner.
	Awaited() bool
	// RoundTrip gives the latest ping's round trip, and a running average.
	RoundTrip(latest, average time.Duration)
	// Closing says that the connection is ending. The code is the close code that
	// the server chose, or 0 if the peer or the network ended it. It may be called
	// more than once and from any goroutine, and its last call follows any Receive.
	Closing(code int)
}

// Conn is one WebSocket. Its exported methods may be called from any goroutine,
// and none of them blocks.
type Conn struct {
	// These are set before the connection is shared, and never change.
	server   *Server
	handler  Handler
	ws       *websocket.Conn
	release  func()
	openedAt time.Time

	transport transport
	heartbeat heartbeat

	// heardAt is when the last message or pong came, as a time.Duration since openedAt.
	heardAt atomic.Int64
	// closeCode is 0 until the server decides to close the connection.
	closeCode atomic.Int32
}

// buffers are borrowed for one message at a time, so that a quiet connection holds none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer {
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	return buffer
}

// Close starts the closing handshake, which can take seconds, and does not wait
// for it. Only the first call counts. Messages that come after it are ignored.
func (c *Conn) Close(code int, reason string) {
	first := c.closeCode.CompareAndSwap(0, int32(code))
	if !first {
		return
	}
	go c.closeAndWait(websocket.StatusCode(code), reason)
}

func (c *Conn) closeAndWait(code websocket.StatusCode, reason string) {
	c.handler.Closing(int(c.closeCode.Load()))
	_ = c.ws.Close(code, reason) // the peer may have gone
}

// finish frees all that the connection holds. It is the reader's last act.
func (c *Conn) finish() {
	c.handler.Closing(int(c.closeCode.Load()))
	c.heartbeat.stop()
	_ = c.ws.CloseNow() // it may be closed already
	c.release()
	c.server.remove(c)
}
