package hub

import (
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

type metrics struct {
	store                                  map[string]prometheus.Observer
	queueWait                              prometheus.Observer
	started, finished                      *prometheus.CounterVec
	takeovers, panics, writeBacks, resyncs prometheus.Counter
}

func newMetrics(s *Service) *metrics {
	with := promauto.With(s.config.Metrics)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Namespace: "mutorere", Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return with.NewHistogramVec(prometheus.HistogramOpts{Namespace: "mutorere", Name: name, Help: help, Buckets: buckets}, labels)
	}
	gauge := func(name, help string, value func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "mutorere", Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge("hubs", "Matches that have a hub on this node.", s.matches.size)
	gauge("seekers", "Sockets on this node that wait to be paired.", s.seekers)
	gauge("stored_matches", "Matches and groups in the store, for the whole service.", func() int { return int(s.stored.Load()) })
	gauge("store_up", "1 while this node can store and receive changes.", func() int {
		if s.Ready() {
			return 1
		}
		return 0
	})
	m := &metrics{
		store: map[string]prometheus.Observer{},
		queueWait: histogram("queue_wait_seconds", "Time from a seek to its pairing.",
			[]float64{.01, .1, .5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600}).WithLabelValues(),
		started:    counter("matches_started_total", "Matches begun.", "kind"),
		finished:   counter("matches_finished_total", "Matches ended.", "kind", "winner", "reason"),
		takeovers:  counter("ai_takeovers_total", "Seats handed to the AI.").WithLabelValues(),
		panics:     counter("panics_total", "Panics confined to one match, socket or request.").WithLabelValues(),
		writeBacks: counter("write_backs_total", "Records written back after the store lost them.").WithLabelValues(),
		resyncs:    counter("resyncs_total", "Times that all hubs reloaded, in case they had missed a change.").WithLabelValues(),
	}
	took := histogram("store_duration_seconds", "Time that the store took to answer.", prometheus.ExponentialBuckets(.0001, 2, 16), "op")
	for _, op := range []string{"commit", "beat", "load", "range", "count"} {
		m.store[op] = took.WithLabelValues(op)
	}
	// A series that starts at zero makes its first event show in a rate.
	for _, kind := range []match.Kind{match.Public, match.Private, match.VersusAI, match.InGroup} {
		m.started.WithLabelValues(string(kind))
		for _, reason := range []match.Reason{
			match.Blocked, match.Resigned, match.Timeout, match.Forfeit,
			match.MoveLimit, match.Repetition, match.Agreed, match.Aborted, match.Abandoned,
		} {
			m.ended(kind, match.Result{Reason: reason, Winner: rules.White})
			m.ended(kind, match.Result{Reason: reason, Winner: rules.Black})
		}
	}
	return m
}

func (m *metrics) ended(kind match.Kind, r match.Result) prometheus.Counter {
	winner := "none"
	if r.Decisive() {
		winner = r.Winner.String()
	}
	return m.finished.WithLabelValues(string(kind), winner, string(r.Reason))
}

// count is called by the one node that stored a change, so sums over nodes are right.
func (m *metrics) count(old, next *match.Match) {
	if old.Status == match.Waiting && next.Status == match.Playing {
		m.started.WithLabelValues(string(next.Kind)).Inc()
	}
	if old.Status != match.Over && next.Status == match.Over {
		m.ended(next.Kind, next.Result).Inc()
	}
	for side := range next.Seats {
		if old.Seats[side].AI == 0 && next.Seats[side].AI != 0 {
			m.takeovers.Inc()
		}
	}
}

func (s *Service) seekers() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for session := range s.sessions {
		session.out.Lock()
		if session.seeker != nil {
			n++
		}
		session.out.Unlock()
	}
	return n
}

// Panicked logs and counts a panic that was confined to one match, socket or request.
func (s *Service) Panicked(where string, cause any, stack []byte) {
	s.metrics.panics.Inc()
	s.log.Error("recovered from a panic", "in", where, "cause", fmt.Sprint(cause), "stack", string(stack))
}
