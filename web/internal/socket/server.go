// Package socket speaks the socket protocol: it reads a client's messages,
// hands them to the client's hub session, and writes what the session is sent.
package socket

import (
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/limit"
)

const maxMessage = 4096

// Config sets up a Server. A zero limit means none.
type Config struct {
	PublicNames bool
	// Build is passed on in each welcome.
	Build                         string
	MaxSockets, MessagesPerSecond int
	Refusals                      limit.Refusals
	Metrics                       prometheus.Registerer
}

// Server holds a node's sockets.
type Server struct {
	config  Config
	service *hub.Service
	metrics metrics

	mu       sync.Mutex
	sockets  map[*socket]struct{}
	draining bool
	open     sync.WaitGroup
}

// New returns a server with no sockets.
func New(service *hub.Service, c Config) *Server {
	s := &Server{config: c, service: service, sockets: map[*socket]struct{}{}}
	s.metrics = newMetrics(c.Metrics, s.size)
	return s
}

// Accept upgrades a request whose origin has been checked, and for which
// client.Open has succeeded. It returns at once, so that the HTTP server's
// goroutine and buffers are freed.
func (s *Server) Accept(w http.ResponseWriter, r *http.Request, client *limit.Client) {
	c := &socket{server: s, client: client, messages: newAllowance(s.config.MessagesPerSecond)}
	if c.out.conn.drained = c.out.resume; s.config.MessagesPerSecond > 0 {
		c.out.conn.flooded = c.tooFast
	}
	options := &websocket.AcceptOptions{InsecureSkipVerify: true, OnPongReceived: c.pong}
	ws, err := websocket.Accept(hijacker{w, &c.out.conn}, r, options)
	if err != nil {
		client.Close() // Accept has answered
		return
	}
	ws.SetReadLimit(maxMessage)
	c.ws = ws
	if code, reason := s.add(c); code != 0 {
		defer client.Close()
		_ = ws.Close(code, reason) // the peer may have gone
		return
	}
	c.awaitHello()
	go c.read()
}

// add returns how to close the socket if there is no place for it.
func (s *Server) add(c *socket) (websocket.StatusCode, string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return websocket.StatusServiceRestart, restarting
	}
	if s.config.MaxSockets > 0 && len(s.sockets) >= s.config.MaxSockets {
		return websocket.StatusTryAgainLater, s.config.Refusals.Refuse(limit.NodeSockets).Error()
	}
	s.sockets[c] = struct{}{}
	s.open.Add(1)
	return 0, ""
}

func (s *Server) remove(c *socket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sockets, c)
	s.open.Done()
}

func (s *Server) size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sockets)
}

func (s *Server) each(do func(*socket)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.sockets {
		do(c)
	}
}

const restarting = "The server is restarting. Reconnect."

// Drain closes every socket with 1012, and cuts off those that have not
// answered by the time that ctx ends.
func (s *Server) Drain(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	s.each(func(c *socket) { c.close(websocket.StatusServiceRestart, restarting) })
	defer context.AfterFunc(ctx, func() { s.each(func(c *socket) { c.out.conn.cut() }) })()
	s.open.Wait()
}
