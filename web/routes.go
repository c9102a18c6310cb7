package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/apidoc"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/internal/learn"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/internal/page"
	"github.com/mutorere/mutorere/web/internal/reply"
	"github.com/mutorere/mutorere/web/wire"
)

// route answers a request, or returns a refusal without having written anything.
type route func(w http.ResponseWriter, r *http.Request, client *limit.Client) error

func (s *Server) newRoutes() *http.ServeMux {
	pages, learning, documents := page.New(page.Config{PublicURL: s.config.PublicURL}), learn.Handler(s.loadForReview), apidoc.Handler()
	mux := http.NewServeMux()
	s.addProbes(mux)
	// Not limited: they come from memory, and a class loads thousands at once.
	mux.Handle("GET /static/", pages)
	routes := map[string]route{
		"GET /ws":                          s.upgrade,
		"GET /api/matches":                 s.live,
		"GET /api/matches/{id}":            s.guessing(s.match),
		"GET /api/matches/{id}/review":     s.guessing(plain(learning)),
		"GET /api/groups/{id}/results.csv": s.guessing(s.results),
		"GET /api/me":                      s.me,
		"GET /api/position":                plain(learning),
		"GET /api/puzzle":                  plain(learning),
		"POST /api/review":                 plain(learning),
		"POST /api/hint":                   plain(learning),
		"GET /api/asyncapi.json":           plain(documents),
		"GET /api/openapi.json":            plain(documents),
	}
	for pattern, run := range routes {
		mux.Handle(pattern, s.limited(run))
		method, path, _ := strings.Cut(pattern, " ")
		mux.Handle(path, s.limited(only(method)))
	}
	mux.Handle("/api/", s.limited(func(http.ResponseWriter, *http.Request, *limit.Client) error {
		return match.Refusal{Code: wire.CodeNotFound, Message: "There is no such route. /api/openapi.json lists them."}
	}))
	mux.Handle("/", s.limited(func(w http.ResponseWriter, r *http.Request, client *limit.Client) error {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			return only(http.MethodGet)(w, r, client)
		}
		return plain(pages)(w, r, client)
	}))
	return mux
}

func plain(h http.Handler) route {
	return func(w http.ResponseWriter, r *http.Request, _ *limit.Client) error {
		h.ServeHTTP(w, r)
		return nil
	}
}

func only(method string) route {
	return func(w http.ResponseWriter, _ *http.Request, _ *limit.Client) error {
		w.Header().Set("Allow", method)
		reply.Error(w, http.StatusMethodNotAllowed, &wire.Error{Code: wire.CodeBadMessage, Message: "This route takes only " + method + "."})
		return nil
	}
}

var statuses = map[string]int{
	wire.CodeBadMessage:  http.StatusBadRequest,
	wire.CodeBadToken:    http.StatusUnauthorized,
	wire.CodeNotAllowed:  http.StatusForbidden,
	wire.CodeNotFound:    http.StatusNotFound,
	wire.CodeRateLimited: http.StatusTooManyRequests,
}

func (s *Server) limited(run route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if client := s.limits.Client(r); !client.Request() {
			refuse(w, s.refusals.Refuse(limit.Requests))
		} else if err := run(w, r, client); err != nil {
			refuse(w, err)
		}
	}
}

func refuse(w http.ResponseWriter, err error) {
	e := encode.Error(err)
	status, known := statuses[e.Code]
	if !known {
		status = http.StatusServiceUnavailable
	}
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	reply.Error(w, status, e)
}

// guessing holds a route that takes an id to the address's allowance of wrong ones.
func (s *Server) guessing(run route) route {
	return func(w http.ResponseWriter, r *http.Request, client *limit.Client) error {
		if !client.MayGuess() {
			return s.refusals.Refuse(limit.WrongIDs)
		}
		answer := &statusWriter{ResponseWriter: w}
		err := run(answer, r, client)
		if refusal, _ := errors.AsType[match.Refusal](err); refusal.Code == wire.CodeNotFound || answer.status == http.StatusNotFound {
			client.WrongID()
		}
		return err
	}
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}
