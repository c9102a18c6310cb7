// Package web is the service's edge: the page, the HTTP API and the socket.
//
// It is part of the server, not for other programs, and may change in any release.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/internal/page"
	"github.com/mutorere/mutorere/web/internal/socket"
)

// Config sets up a Server, and its zero value works. docs/configuration.md
// gives the meaning of each setting.
type Config struct {
	PublicURL      *url.URL
	TrustedProxies []netip.Prefix
	PublicNames    bool

	// Zero means no limit. The first is for the node, the second for each
	// socket, and the rest for each address.
	MaxSockets, MessagesPerSecond                                             int
	SocketsPerAddress, RequestsPerSecond, MatchesPerMinute, WrongIDsPerMinute int

	// Log and Metrics may be nil.
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Server is the http.Handler that players reach.
type Server struct {
	config   Config
	service  *hub.Service
	sockets  *socket.Server
	limits   *limit.Table
	refusals limit.Refusals
	routes   *http.ServeMux
	// base is PublicURL's path, with no final slash.
	base    string
	retired atomic.Bool

	liveList      singleflight.Group
	originWarning rate.Sometimes
}

// New returns a server for the service. Drain it before the service is closed.
func New(service *hub.Service, c Config) *Server {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	s := &Server{config: c, service: service, refusals: limit.NewRefusals(c.Metrics)}
	s.originWarning.Interval = 10 * time.Second
	if c.PublicURL != nil {
		s.base = strings.TrimRight(c.PublicURL.Path, "/")
	}
	s.limits = limit.New(limit.Config{
		Sockets: c.SocketsPerAddress, RequestsPerSecond: c.RequestsPerSecond,
		MatchesPerMinute: c.MatchesPerMinute, WrongIDsPerMinute: c.WrongIDsPerMinute, TrustedProxies: c.TrustedProxies,
	})
	s.sockets = socket.New(service, socket.Config{
		PublicNames: c.PublicNames, Build: page.Build(), MaxSockets: c.MaxSockets, MessagesPerSecond: c.MessagesPerSecond,
		Refusals: s.refusals, Metrics: c.Metrics,
	})
	s.routes = s.newRoutes()
	return s
}

// HTTP returns a server for the players' port, on which a slow client cannot
// hold a connection. Its timeouts do not touch sockets.
func (s *Server) HTTP() *http.Server {
	return &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			s.service.Panicked("request", cause, debug.Stack())
			panic(http.ErrAbortHandler)
		}
	}()
	r = s.withoutBase(r)
	s.setHeaders(w.Header(), r)
	// The mux would redirect an untidy path too, but to one outside the base.
	if asked := r.URL.EscapedPath(); tidyPath(asked) != asked {
		target := (&url.URL{Path: s.base}).EscapedPath() + tidyPath(asked)
		http.Redirect(w, r, strings.TrimSuffix(target+"?"+r.URL.RawQuery, "?"), http.StatusTemporaryRedirect)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// withoutBase takes the base off the path, unless the proxy has done so.
func (s *Server) withoutBase(r *http.Request) *http.Request {
	rest, under := strings.CutPrefix(r.URL.Path, s.base)
	if s.base != "" && under && (rest == "" || rest[0] == '/') {
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = rest, strings.TrimPrefix(r.URL.RawPath, s.base)
	}
	return r
}

func tidyPath(p string) string {
	tidy := path.Clean("/" + p)
	if tidy != "/" && strings.HasSuffix(p, "/") {
		tidy += "/"
	}
	return tidy
}

// Retire turns the node not ready, while it goes on serving.
func (s *Server) Retire() { s.retired.Store(true) }

// Drain retires the node, and closes every socket so that its client moves to
// another. It returns when they have gone, or soon after ctx ends.
func (s *Server) Drain(ctx context.Context) {
	s.Retire()
	s.sockets.Drain(ctx)
}
