//go:build unix

package systemtest

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// proxy relays TCP connections on loopback to one server. It can lose all that
// passes either way and leave the connections open, as a broken network does.
// Any goroutine may call its methods and set its switches.
type proxy struct {
	addr       string
	serverAddr string

	dropRequests atomic.Bool
	dropReplies  atomic.Bool
	// roundTrip is the time.Duration that the proxy adds, half in each direction.
	roundTrip atomic.Int64

	mu      sync.Mutex // guards clients
	clients []net.Conn
}

func startProxy(t *testing.T, serverAddr string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	p := &proxy{addr: listener.Addr().String(), serverAddr: serverAddr}
	go p.accept(listener)
	t.Cleanup(func() { listener.Close() })
	return p
}

// accept serves until the listener is closed, and then closes every connection.
func (p *proxy) accept(listener net.Listener) {
	defer p.reset()
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		p.mu.Lock()
		p.clients = append(p.clients, client)
		p.mu.Unlock()
		go p.relay(client)
	}
}

// relay copies both ways until either side closes, and then closes the other.
func (p *proxy) relay(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", p.serverAddr)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		p.copyLate(lossyWriter{server, &p.dropRequests}, client)
	}()
	p.copyLate(lossyWriter{client, &p.dropReplies}, server)
}

// copyLate copies until its source ends. It reads on while it holds data back, so the
// delay is that of a long wire and not of a narrow one.
func (p *proxy) copyLate(to io.Writer, from io.Reader) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	onTheWire := make(chan chunk, 1024)
	go func() {
		defer close(onTheWire)
		buffer := make([]byte, 32<<10)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			onTheWire <- chunk{bytes.Clone(buffer[:n]), time.Now().Add(time.Duration(p.roundTrip.Load()) / 2)}
		}
	}()
	for c := range onTheWire {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.data) // The other direction's reader sees a closed connection.
	}
}

// reset ends the losses. It closes the open connections, because a stream that
// has lost bytes cannot go on.
func (p *proxy) reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, client := range p.clients {
		client.Close()
	}
	p.clients = nil
	p.dropRequests.Store(false)
	p.dropReplies.Store(false)
}

// lossyWriter discards what it is given while drop is set.
type lossyWriter struct {
	to   io.Writer
	drop *atomic.Bool
}

func (w lossyWriter) Write(data []byte) (int, error) {
	if w.drop.Load() {
		return len(data), nil
	}
	return w.to.Write(data)
}
