package protocol

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/mutorere/mutorere/web/wire"
)

type metrics struct {
	move, roundTrip prometheus.Histogram
	errors          *prometheus.CounterVec
}

func newMetrics(r prometheus.Registerer) metrics {
	with := promauto.With(r)
	m := metrics{
		move: with.NewHistogram(prometheus.HistogramOpts{
			Name:    "mutorere_move_duration_seconds",
			Help:    "Time from reading a human's move to handing its state to this node's sockets.",
			Buckets: prometheus.ExponentialBuckets(.0001, 2, 16),
		}),
		roundTrip: with.NewHistogram(prometheus.HistogramOpts{
			Name:    "mutorere_client_rtt_seconds",
			Help:    "Round trip of a ping to a client.",
			Buckets: []float64{.001, .005, .01, .025, .05, .1, .2, .3, .5, 1, 2, 5},
		}),
		errors: with.NewCounterVec(prometheus.CounterOpts{
			Name: "mutorere_client_errors_total", Help: "Errors sent on sockets.",
		}, []string{"code"}),
	}
	// A counter is exported only once it exists, so each starts at zero.
	for _, code := range []string{
		wire.CodeBadMessage, wire.CodeHelloFirst, wire.CodeBadToken, wire.CodeBadName, wire.CodeBadRules, wire.CodeNotFound,
		wire.CodeRoomFull, wire.CodeNotSeated, wire.CodeNotPlaying, wire.CodeStalePly, wire.CodeNotYourTurn,
		wire.CodeIllegalMove, wire.CodeNotAllowed, wire.CodeTooManyMatches, wire.CodeRateLimited, wire.CodeUnavailable,
	} {
		m.errors.WithLabelValues(code)
	}
	return m
}
