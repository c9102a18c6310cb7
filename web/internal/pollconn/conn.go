// Package pollconn carries messages by HTTP long polling, for networks that block
// WebSockets. Like wsconn, it leaves their meaning to a [connection.Handler].
// docs/protocol.md describes the requests.
//
// A session lives on the node that opened it, and any other node forwards its requests
// there (forward.go). It has a goroutine for each request that it holds (exchange.go),
// and a reader only while messages wait to be handled.
//
// The lock order is the heartbeat's, then Conn.mu. Server.mu is held with neither.
package pollconn

import (
	"encoding/json"
	"runtime/debug"
	"strconv"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/mutorere/mutorere/web/internal/connection"
)

const (
	// maxUnconfirmed is how many bytes may await the client's word before the
	// connection counts as backlogged. It is the size of a socket's system buffer.
	maxUnconfirmed = 64 << 10
	// closeWait is how long a client has to fetch its close code, and then to fetch it again.
	closeWait = 5 * time.Second
)

// state is how far a Conn is on its way to ending.
type state uint8

const (
	open state = iota
	// closing lasts from Close until an answer has carried the close code.
	closing
	// ended takes no more messages. Those that were taken may still be with the reader.
	ended
)

// Conn is one polling session. Its exported methods may be called from any goroutine,
// and none of them blocks.
type Conn struct {
	// These are set before the connection is shared, and never change.
	server  *Server
	id      sessionID
	handler connection.Handler
	release func()

	heartbeat connection.Heartbeat

	mu    sync.Mutex // guards the fields below
	state state
	// closure is zero unless the server has decided to close the connection.
	closure connection.Closure

	// received counts the client's messages. The last of them wait in inbox for the reader.
	received int
	inbox    []json.RawMessage
	reading  bool

	// confirmed counts the messages that the client has, and unconfirmed holds those after them.
	confirmed   int
	unconfirmed []string

	// held lists the requests that wait for news, the oldest first.
	held []*heldRequest
	// hangUp, unless nil, ends the session if no request comes first.
	hangUp *time.Timer
	// emptyRequests counts those since the last heartbeat that neither brought nor confirmed a message.
	emptyRequests int

	// ping waits for an answer to carry it, and has done so since pingedAt.
	ping     string
	pingedAt time.Time
	// pingDelay is how long the latest ping waited. That time was not the network's.
	pingDelay time.Duration
}

// Send keeps a copy of one message until the client has confirmed it.
func (c *Conn) Send(head string, body []byte, tail string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state == open {
		c.unconfirmed = append(c.unconfirmed, head+string(body)+tail)
		c.announce()
	}
}

// Backlogged reports whether the client has too much yet to confirm. The caller
// should then send no more until its handler's Writable is called.
func (c *Conn) Backlogged() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.backlogged()
}

// backlogged needs c.mu.
func (c *Conn) backlogged() bool {
	size := 0
	for _, m := range c.unconfirmed {
		size += len(m)
	}
	return size >= maxUnconfirmed
}

// StartHeartbeat starts measuring lag and watching for silence. Call it once.
func (c *Conn) StartHeartbeat() { c.heartbeat.Start() }

// Beat implements connection.Line.
func (c *Conn) Beat() (awaited bool) {
	c.mu.Lock()
	c.emptyRequests = 0
	c.mu.Unlock()
	return c.handler.Awaited()
}

// Ping implements connection.Line.
func (c *Conn) Ping(nonce uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ping, c.pingedAt = strconv.FormatUint(nonce, 16), time.Now()
	c.announce()
}

// Close has the next answer end the session with a close code, after the messages that
// were sent before. Only the first call counts. Messages that come after it are ignored.
func (c *Conn) Close(code int, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.close(connection.Closure{Code: code, Reason: reason})
}

// close needs c.mu.
func (c *Conn) close(why connection.Closure) {
	if c.state != open {
		return
	}
	c.state, c.closure, c.inbox = closing, why, nil
	c.releaseAll()
	time.AfterFunc(closeWait, c.Abort)
	go c.handler.Closing(why.Code)
}

// Abort ends the session without waiting for the client.
func (c *Conn) Abort() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.end()
}

// end needs c.mu.
func (c *Conn) end() {
	if c.state == ended {
		return
	}
	c.state = ended
	c.releaseAll()
	c.startReader()
}

// startReader needs c.mu.
func (c *Conn) startReader() {
	if !c.reading {
		c.reading = true
		go c.read()
	}
}

// read is the reader goroutine. It hands each waiting message to the handler in turn.
// If the session has ended by then, it frees all that the session holds.
func (c *Conn) read() {
	c.mu.Lock()
	for len(c.inbox) > 0 {
		data := c.inbox[0]
		c.inbox = c.inbox[1:]
		c.mu.Unlock()
		c.receive(data)
		c.mu.Lock()
	}
	c.inbox, c.reading = nil, false
	state, code := c.state, c.closure.Code
	c.mu.Unlock()

	if state == ended {
		c.finish(code)
	}
}

func (c *Conn) receive(data []byte) {
	defer c.containPanic()
	switch {
	case len(data) > connection.MaxMessage:
		c.Close(connection.TooBig.Code, connection.TooBig.Reason)
	case !utf8.Valid(data):
		c.Close(connection.NotUTF8.Code, connection.NotUTF8.Reason)
	default:
		c.handler.Receive(data, true, time.Now())
	}
}

// containPanic makes a panic on the reader end this connection, and nothing else.
func (c *Conn) containPanic() {
	cause := recover()
	if cause != nil {
		c.server.register.OnPanic(cause, debug.Stack())
		c.Close(connection.Fault.Code, connection.Fault.Reason)
	}
}

func (c *Conn) finish(code int) {
	c.handler.Closing(code)
	c.heartbeat.Stop()
	c.release()
	c.server.remove(c, code)
}
