package socket

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// The HTTP server's two 4 KiB buffers would be half of an idle socket's
	// memory. A move fits the one, and a larger message passes it by. The library
	// writes only control frames, and each must fit the other, to stay whole.
	readBuffer  = 128
	writeBuffer = 128
	// kernelBuffer bounds what the system holds for a client that does not read.
	kernelBuffer = 64 << 10
	// maxBacklog is above the largest message, a full group's. Only control
	// frames, which do not pass through the outbox, can take the backlog past it.
	maxBacklog = 256 << 10
	// closeWait is how long the last bytes, such as a close frame, may take.
	closeWait = time.Second
	// answerWait is how long a client has to answer a close frame. The library
	// has the same wait, but none while it skips the rest of a message.
	answerWait = 5 * time.Second
	// maxOverhead bounds the bytes other than messages that come between two
	// beats. The library answers pings and joins fragments out of sight of the
	// socket's allowance. The largest message, a byte to a fragment, has 24 KiB.
	maxOverhead = 64 << 10
	// maxHeader is that of a client's frame that holds the largest message.
	maxHeader = 8
)

var errBacklog = errors.New("the client does not read")

// eagerConn is a connection whose Write never blocks, so that a hub can write
// to its sockets itself with no goroutine in between. What the system does not
// take at once is kept, and a goroutine is started to see it out.
type eagerConn struct {
	net.Conn
	direct directWriter
	// drained is called when a backlog has been written.
	drained func()
	// flooded, if set, is called while overhead is past its bound.
	flooded  func()
	overhead atomic.Int64

	mu       sync.Mutex
	pending  *bytes.Buffer
	flushing bool
	// sealed is set by a close frame, which no other frame may follow.
	sealed, closed bool
}

// Read counts all that comes as overhead, until it turns out to be a message.
func (c *eagerConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.overhead.Add(int64(n)) > maxOverhead && c.flooded != nil {
		c.flooded()
	}
	return n, err
}

// Write takes one whole frame.
func (c *eagerConn) Write(frame []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.sealed {
		return 0, net.ErrClosed
	}
	if c.sealed = len(frame) > 0 && frame[0] == closeFrame; c.sealed {
		_ = c.SetReadDeadline(time.Now().Add(answerWait)) // fails only once it is closed
	}
	rest := frame
	if !c.flushing {
		if rest = frame[c.direct.write(frame):]; len(rest) == 0 {
			return len(frame), nil
		}
		c.flushing = true
		go c.flush()
	}
	if c.pending == nil {
		c.pending = buffers.Get().(*bytes.Buffer)
		c.pending.Reset()
	}
	if c.pending.Len() > maxBacklog {
		c.cut()
		return 0, errBacklog
	}
	c.pending.Write(rest)
	return len(frame), nil
}

func (c *eagerConn) backlogged() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.flushing
}

func (c *eagerConn) flush() {
	c.mu.Lock()
	for c.pending != nil {
		chunk := c.pending
		c.pending = nil
		c.mu.Unlock()
		if _, err := c.Conn.Write(chunk.Bytes()); err != nil {
			c.cut()
		}
		buffers.Put(chunk)
		c.mu.Lock()
	}
	c.flushing = false
	closed := c.closed
	c.mu.Unlock()
	if closed {
		c.cut()
	} else {
		c.drained()
	}
}

// Close ends reading at once, and gives a backlog a moment to go out.
func (c *eagerConn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed = true; !c.flushing {
		return c.Conn.Close()
	}
	return errors.Join(c.SetReadDeadline(time.Now()), c.SetWriteDeadline(time.Now().Add(closeWait)))
}

// cut ends the connection with no more ado.
func (c *eagerConn) cut() { _ = c.Conn.Close() }

// hijacker gives the WebSocket library an eagerConn and small buffers.
type hijacker struct {
	http.ResponseWriter
	conn *eagerConn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // the system's own bound will do
	}
	h.conn.Conn = conn
	h.conn.direct.open(conn)
	// The library keeps what is buffered, and reads the rest from the connection.
	early, _ := large.Peek(large.Reader.Buffered())
	reader := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), conn), max(readBuffer, len(early)))
	_, _ = reader.Peek(len(early))
	return h.conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.conn, writeBuffer)), nil
}
