package limit

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

// Name is a limit, as a refusal's reason and the metric's label give it.
type Name string

// The limits.
const (
	Messages       Name = "messages"
	Requests       Name = "requests"
	NewMatches     Name = "new_matches"
	WrongIDs       Name = "wrong_ids"
	AddressSockets Name = "address_sockets"
	NodeSockets    Name = "node_sockets"
)

var explanations = map[Name]string{
	Messages:       "This connection is sending too fast. Wait a moment.",
	Requests:       "Too many requests have come from your network. Wait a moment.",
	NewMatches:     "Too many new matches have come from your network. Wait a moment.",
	WrongIDs:       "Too many wrong codes have come from your network. Wait a moment.",
	AddressSockets: "Too many connections are open from your network. Close some tabs.",
	NodeSockets:    "The server is full. Try again in a moment.",
}

// Refusals counts what the limits turn away. It is safe for concurrent use.
type Refusals struct {
	counter *prometheus.CounterVec
}

// NewRefusals registers the counter, unless the registerer is nil.
func NewRefusals(r prometheus.Registerer) Refusals {
	counter := promauto.With(r).NewCounterVec(prometheus.CounterOpts{
		Name: "mutorere_refusals_total", Help: "Messages, requests and sockets refused by a limit.",
	}, []string{"limit"})
	for name := range explanations {
		counter.WithLabelValues(string(name))
	}
	return Refusals{counter}
}

// Refuse counts one refusal, and returns it.
func (r Refusals) Refuse(name Name) error {
	r.counter.WithLabelValues(string(name)).Inc()
	return match.Refusal{Code: wire.CodeRateLimited, Reason: string(name), Message: explanations[name]}
}
