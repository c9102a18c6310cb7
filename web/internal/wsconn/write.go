package wsconn

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// maxBacklog is above the size of the largest message. A handler sends nothing
	// while there is a backlog, so only control frames can take it past this.
	maxBacklog = 256 << 10
	// lastWriteWait is how long the backlog may take to go out after Close.
	lastWriteWait = time.Second
	// closeAnswerWait is how long a peer has to answer a close frame. The library
	// has the same limit, but does not apply it while it skips the rest of a message.
	closeAnswerWait = 5 * time.Second
)

// The first byte of a frame that is not a fragment (RFC 6455, section 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
)

var errBacklog = errors.New("the peer does not read")

// Send writes one text message, which comes in three parts so that many
// connections can share its body. Whatever the network does not take at once
// becomes a backlog. The caller should then send no more until its
// [Handler.Writable] is called.
func (c *Conn) Send(head string, body []byte, tail string) {
	frame := borrowBuffer()
	defer buffers.Put(frame)
	frame.Write(appendHeader(frame.AvailableBuffer(), textFrame, len(head)+len(body)+len(tail)))
	frame.WriteString(head)
	frame.Write(body)
	frame.WriteString(tail)
	_, _ = c.transport.Write(frame.Bytes()) // the reader notices a failed connection
}

// Backlogged reports whether bytes are waiting for the network to take them.
func (c *Conn) Backlogged() bool {
	c.transport.mu.Lock()
	defer c.transport.mu.Unlock()
	return c.transport.flushing
}

// appendHeader begins a frame. Messages and pings are framed here because the
// library's Write takes two channel locks and two system calls, and its Ping
// holds a goroutine until the pong comes.
func appendHeader(dst []byte, firstByte byte, length int) []byte {
	switch {
	case length < 126:
		return append(dst, firstByte, byte(length))
	case length < 1<<16:
		return binary.BigEndian.AppendUint16(append(dst, firstByte, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(dst, firstByte, 127), uint64(length))
}

// transportState says whether a transport still takes frames.
type transportState uint8

const (
	stateOpen transportState = iota
	// stateCloseSent follows a close frame, after which no frame may be written.
	stateCloseSent
	// stateClosed follows Close. A backlog may still be going out.
	stateClosed
)

// transport is the network connection under a Conn, with a Write that never
// blocks. That lets a sender write to many connections itself, with no goroutine
// in between. Only the reader calls Read; any goroutine may call the rest.
type transport struct {
	net.Conn
	owner *Conn
	// overhead counts the bytes read since the last heartbeat that were not messages.
	overhead atomic.Int64

	mu     sync.Mutex // guards the fields below
	state  transportState
	direct directWriter
	// flushing is set while a goroutine is writing the backlog.
	flushing bool
	// backlog holds the bytes that the flushing goroutine has yet to pick up, if any.
	backlog *bytes.Buffer
}

// Write takes one whole frame.
func (t *transport) Write(frame []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state != stateOpen {
		return 0, net.ErrClosed
	}
	if len(frame) > 0 && frame[0] == closeFrame {
		t.state = stateCloseSent
		_ = t.SetReadDeadline(time.Now().Add(closeAnswerWait)) // fails only on a closed connection
	}

	unwritten := frame
	if !t.flushing {
		written := t.direct.write(frame)
		if written == len(frame) {
			return len(frame), nil
		}
		unwritten = frame[written:]
		t.flushing = true
		go t.flush()
	}
	if t.backlog == nil {
		t.backlog = borrowBuffer()
	}
	if t.backlog.Len() > maxBacklog {
		t.abort()
		return 0, errBacklog
	}
	t.backlog.Write(unwritten)
	return len(frame), nil
}

// flush writes the backlog on a goroutine of its own, which may block.
func (t *transport) flush() {
	t.mu.Lock()
	for t.backlog != nil {
		chunk := t.backlog
		t.backlog = nil
		t.mu.Unlock()
		if _, err := t.Conn.Write(chunk.Bytes()); err != nil {
			t.abort()
		}
		buffers.Put(chunk)
		t.mu.Lock()
	}
	t.flushing = false
	state := t.state
	t.mu.Unlock()

	if state == stateClosed {
		t.abort()
		return
	}
	t.owner.handler.Writable()
}

// Close ends reading at once, and gives a backlog a moment to go out.
func (t *transport) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.state = stateClosed
	if !t.flushing {
		return t.Conn.Close()
	}
	return errors.Join(t.SetReadDeadline(time.Now()), t.SetWriteDeadline(time.Now().Add(lastWriteWait)))
}

// abort closes the network connection at once, with no close frame. It takes no lock.
func (t *transport) abort() { _ = t.Conn.Close() }

// directWriter writes as many bytes as the system will take without waiting.
// Its argument and result are fields, so that a write allocates no closure.
type directWriter struct {
	// raw is nil if the connection cannot be written to in this way.
	raw     syscall.RawConn
	attempt func(fd uintptr) (done bool)
	data    []byte
	written int
}

func (d *directWriter) attach(conn *net.TCPConn) {
	if !canWriteWithoutWaiting {
		return
	}
	d.raw, _ = conn.SyscallConn() // without it, every write goes by the backlog
	d.attempt = func(fd uintptr) bool {
		// After an error the bytes go to the backlog, whose writer meets it again.
		n, _ := syscall.Write(descriptor(fd), d.data)
		d.written = max(0, n)
		return true
	}
}

func (d *directWriter) write(p []byte) (written int) {
	if d.raw == nil {
		return 0
	}
	d.data, d.written = p, 0
	_ = d.raw.Write(d.attempt)
	d.data = nil
	return d.written
}
