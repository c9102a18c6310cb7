// Package protocol speaks the socket protocol of docs/protocol.md. It decodes a
// client's messages and hands them to the client's hub session, and it encodes
// what the session is sent. It reaches the network only through [Conn].
//
// Messages come in through handle.go and inbox.go. What the hubs send becomes a message in sink.go,
// and every message goes out through outbox.go.
//
// To add a message from the client, give it a line in the handlers table in
// handle.go, and read its fields in fields.go. A command on the match followed is
// a verb of package match. Any other message has a function in requests.go, which
// calls a method of session.Session. To add a message to the client, give it a struct
// in package wire, and pass that to Peer.say. Describe either kind in
// apidoc/asyncapi.yaml and docs/protocol.md, and add it to package client.
package protocol

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/hub/session"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/limit"
)

// Conn is a connection that carries whole messages. Its methods may be called
// from any goroutine. They never block, and never call the Peer before returning.
type Conn interface {
	// Send writes the three parts as one message. It does not keep body.
	Send(head string, body []byte, tail string)
	// Backlogged reports whether the network is behind. If it is, the connection
	// calls [Peer.Writable] once the network has caught up.
	Backlogged() bool
	// StartHeartbeat starts measuring lag and watching for silence.
	StartHeartbeat()
	// Close starts to close the connection with a WebSocket close code.
	Close(code int, reason string)
}

// The WebSocket close codes that the protocol uses.
const (
	closeInvalidText     = 1007
	closePolicyViolation = 1008
	closeInternalError   = 1011
	closeServiceRestart  = 1012
	closeTryAgainLater   = 1013
)

// Config sets up a Server.
type Config struct {
	// PublicNames shows players' own names to strangers.
	PublicNames bool
	// Build is passed on in each welcome.
	Build string
	// MessagesPerSecond is each connection's allowance. Zero means no limit.
	MessagesPerSecond int
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Server holds what all peers share. It is safe for concurrent use.
type Server struct {
	config  Config
	service *hub.Service
	metrics metrics
}

// NewServer returns a server whose peers play on the service.
func NewServer(service *hub.Service, config Config) *Server {
	return &Server{config: config, service: service, metrics: newMetrics(config.Metrics)}
}

// Peer is the server's side of the conversation with one client.
//
// Only the connection's reader calls Receive. Hubs call the subscriber.Sink methods, and
// the connection calls the rest, from any goroutine. The inbox and the outbox each have
// a lock, and neither is held while the other is taken.
type Peer struct {
	// These never change.
	server *Server
	conn   Conn
	// address is the allowance that all clients at this network address share.
	address *limit.Client

	inbox  inbox
	outbox outbox
	// session is nil until the client has said hello.
	session atomic.Pointer[session.Session]
	// releaseToken is nil until hello has accepted a token.
	releaseToken atomic.Pointer[func()]
	// helloTimer is nil once the deadline for hello no longer matters.
	helloTimer atomic.Pointer[time.Timer]

	// These belong to the message being handled, and need no lock. A hub uses them when
	// it answers a move, but the next message waits for that answer.
	allowance allowance
	share     limit.Socket
	// neighbourTries counts the codes that were checked by isNeighboursGroup.
	neighbourTries int

	// player is set by hello before the session starts, and never changes after that.
	player match.Player
}

// NewPeer returns the peer for a new connection.
func (s *Server) NewPeer(conn Conn, address *limit.Client) *Peer {
	return &Peer{server: s, conn: conn, address: address, allowance: newAllowance(s.config.MessagesPerSecond)}
}

// Awaited reports whether the client has a seat or a seek, so that others wait on it.
func (p *Peer) Awaited() bool {
	s := p.session.Load()
	return s != nil && s.Playing()
}

// RoundTrip records the connection's lag, which is given back to the player's clock.
func (p *Peer) RoundTrip(latest, average time.Duration) {
	p.server.metrics.roundTrip.Observe(latest.Seconds())
	if s := p.session.Load(); s != nil {
		s.SetLag(average)
	}
}

// Closing ends the session, and may be called more than once. The code is the
// close code that the server chose, or 0 if the client or the network ended it.
func (p *Peer) Closing(code int) {
	p.stopHelloTimer()
	if code == 0 {
		// What the client sent before it went still counts.
		p.inbox.awaitEmpty()
	}
	p.inbox.close()
	p.share.ForgetGroup(p.address)
	if s := p.session.Load(); s != nil {
		// An absence is excused if the server caused it through no fault of the client's.
		excused := code != 0 && code != closePolicyViolation && code != closeInvalidText
		s.Close(excused)
	}
	if release := p.releaseToken.Load(); release != nil {
		(*release)()
	}
}
