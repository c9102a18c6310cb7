package web

import (
	"errors"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/reply"
	"github.com/mutorere/mutorere/web/wire"
)

// Admin returns the handler that only operators may reach: metrics, profiles,
// the health probes and the embedded store's backup.
func (s *Server) Admin(metrics prometheus.Gatherer) http.Handler {
	mux := http.NewServeMux()
	s.addProbes(mux)
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /backup", s.backup)
	// Not cmdline, which would show a password given in --redis.
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func (s *Server) addProbes(mux *http.ServeMux) {
	ok := func(w http.ResponseWriter, _ *http.Request) {
		reply.JSON(w, http.StatusOK, map[string]string{"status": "ok"})
	}
	mux.HandleFunc("GET /healthz", ok)
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.retired.Load():
			refuse(w, match.Refusal{Code: wire.CodeUnavailable, Message: "This node is shutting down."})
		case !s.service.Ready():
			refuse(w, match.Refusal{Code: wire.CodeUnavailable, Message: "This node cannot store or receive changes."})
		default:
			ok(w, r)
		}
	})
}

func (s *Server) backup(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/octet-stream")
	err := s.service.Backup(w)
	if errors.Is(err, errors.ErrUnsupported) {
		refuse(w, match.Refusal{Code: wire.CodeNotFound, Message: "This node uses Redis. Back that up instead."})
	} else if err != nil {
		s.config.Log.Error("a backup failed", "error", err)
		panic(http.ErrAbortHandler) // a cut connection, so that half a file is not taken for a whole one
	}
}
