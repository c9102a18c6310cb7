package api

import (
	"errors"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

// Admin returns the routes of the operators' port, which players must not reach.
func (a *API) Admin(metrics prometheus.Gatherer) http.Handler {
	mux := http.NewServeMux()
	a.addProbes(mux)
	a.addOperating(mux)
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	mux.Handle("GET /backup", route(a.getBackup))
	// pprof's cmdline is left out, because it would show a password given in --redis.
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

// addProbes adds the health probes, which both ports serve.
func (a *API) addProbes(mux *http.ServeMux) {
	mux.Handle("GET /healthz", route(getHealth))
	mux.Handle("GET /readyz", route(a.getReadiness))
}

func getHealth(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, map[string]string{"status": "ok"})
}

func (a *API) getReadiness(w http.ResponseWriter, r *http.Request) error {
	if a.config.Retired() {
		return match.Refusal{Code: wire.CodeUnavailable, Message: "This node is shutting down."}
	}
	if !a.service.Ready() {
		return match.Refusal{Code: wire.CodeUnavailable, Message: "This node cannot store or receive changes."}
	}
	return getHealth(w, r)
}

func (a *API) getBackup(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	err := a.service.Backup(w)
	if errors.Is(err, errors.ErrUnsupported) {
		return match.Refusal{Code: wire.CodeNotFound, Message: "This node uses Redis. Back that up instead."}
	}
	if err != nil {
		a.config.Log.Error("a backup failed", "error", err)
		// This cuts the connection, so that half a file is not taken for a whole one.
		panic(http.ErrAbortHandler)
	}
	return nil
}
