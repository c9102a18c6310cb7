package wsconn

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const restartingReason = "The server is restarting. Reconnect."

// Config sets up a Server.
type Config struct {
	// MaxConns bounds the open connections. Zero means no limit.
	MaxConns int
	// OnFull is called for each connection past MaxConns, and returns the reason to close it with.
	OnFull func(*http.Request) (reason string)
	// LimitOverhead closes a connection that is flooded with pings or fragments.
	LimitOverhead bool
	// OnPanic is told of a panic that ended a connection.
	OnPanic func(cause any, stack []byte)
}

// Server holds a node's connections. It is safe for concurrent use.
type Server struct {
	config Config
	// open counts the members of conns, so that Drain can wait for them.
	open sync.WaitGroup

	mu       sync.Mutex // guards the fields below
	conns    map[*Conn]struct{}
	draining bool
}

// NewServer returns a server with no connections.
func NewServer(config Config) *Server {
	return &Server{config: config, conns: map[*Conn]struct{}{}}
}

// Accept upgrades a request whose origin the caller has checked. It does not wait
// for the connection to end, so the HTTP server's goroutine and buffers are freed.
// It calls release once, when the connection has ended or the upgrade has failed.
func (s *Server) Accept(w http.ResponseWriter, r *http.Request, newHandler func(*Conn) Handler, release func()) {
	c := &Conn{server: s, release: release, openedAt: time.Now()}
	c.transport.owner = c
	options := &websocket.AcceptOptions{InsecureSkipVerify: true, OnPongReceived: c.receivePong}
	hijack := &hijacker{ResponseWriter: w, transport: &c.transport}
	ws, err := websocket.Accept(hijack, r, options)
	if err != nil {
		release() // the library has answered the request
		return
	}
	if hijack.counted != nil {
		// A socket that is turned away counts as an HTTP connection until it has gone.
		defer hijack.counted.Release()
	}
	ws.SetReadLimit(maxMessage)
	c.ws = ws
	c.handler = newHandler(c)

	code, reason := s.add(c, r)
	if code != 0 {
		defer release()
		_ = ws.Close(code, reason) // the peer may have gone
		return
	}
	c.handler.Opened()
	go c.read()
}

// add admits a connection and returns 0, or else returns how to close it.
func (s *Server) add(c *Conn, r *http.Request) (code websocket.StatusCode, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return websocket.StatusServiceRestart, restartingReason
	}
	if s.config.MaxConns > 0 && len(s.conns) >= s.config.MaxConns {
		return websocket.StatusTryAgainLater, s.config.OnFull(r)
	}
	s.conns[c] = struct{}{}
	s.open.Add(1)
	return 0, ""
}

func (s *Server) remove(c *Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
	s.open.Done()
}

// Count returns the number of open connections.
func (s *Server) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conns)
}

// Drain closes every connection with code 1012, turns new ones away, and waits
// for all to end. When ctx ends, it cuts off the peers that have not answered.
func (s *Server) Drain(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	conns := slices.Collect(maps.Keys(s.conns))
	s.mu.Unlock()

	for _, c := range conns {
		c.Close(int(websocket.StatusServiceRestart), restartingReason)
	}
	cancelAbort := context.AfterFunc(ctx, func() {
		for _, c := range conns {
			c.transport.abort()
		}
	})
	defer cancelAbort()
	s.open.Wait()
}
