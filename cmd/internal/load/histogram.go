package load

import (
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// Latency sums up many durations, in milliseconds to three figures.
type Latency struct {
	Count int64   `json:"count"`
	P50   float64 `json:"p50Ms"`
	P90   float64 `json:"p90Ms"`
	P99   float64 `json:"p99Ms"`
	P999  float64 `json:"p999Ms"`
	Max   float64 `json:"maxMs"`
}

// histogram holds any number of durations in constant memory. It is safe for
// concurrent use, and the zero value is ready.
type histogram struct {
	mu     sync.Mutex
	micros *hdrhistogram.Histogram
}

func (h *histogram) record(d time.Duration) {
	const longest = 24 * time.Hour
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.micros == nil {
		h.micros = hdrhistogram.New(1, longest.Microseconds(), 3)
	}
	_ = h.micros.RecordValue(min(max(d, 0), longest).Microseconds()) // It is in range.
}

func (h *histogram) summary() Latency {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.micros == nil {
		return Latency{}
	}
	ms := func(percentile float64) float64 { return float64(h.micros.ValueAtPercentile(percentile)) / 1000 }
	return Latency{h.micros.TotalCount(), ms(50), ms(90), ms(99), ms(99.9), ms(100)}
}

// drain sums up and starts again.
func (h *histogram) drain() Latency {
	var taken histogram
	h.mu.Lock()
	taken.micros, h.micros = h.micros, nil
	h.mu.Unlock()
	return taken.summary()
}
