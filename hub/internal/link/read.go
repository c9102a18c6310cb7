package link

import (
	"context"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	readTimeout = 5 * time.Second
	// MaxReads is how many reads may wait for the store at once on a node.
	MaxReads = 10_000
)

// errBusy refuses a read beyond MaxReads.
var errBusy = match.Refusal{Code: "unavailable", Reason: "busy", Message: "The server has too many requests waiting. Try again in a moment."}

// Load returns one record for each key.
func (l *Link) Load(keys ...string) ([]store.Record, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return read(l, "load", func(ctx context.Context) ([]store.Record, error) {
		return l.store.Load(ctx, keys)
	})
}

// Range returns part of an index.
func (l *Link) Range(q store.Query) ([]store.Entry, error) {
	return read(l, "range", func(ctx context.Context) ([]store.Entry, error) {
		return l.store.Range(ctx, q)
	})
}

// Count returns the size of an index.
func (l *Link) Count(index store.Index) (int, error) {
	return read(l, "count", func(ctx context.Context) (int, error) {
		return l.store.Count(ctx, index)
	})
}

// read makes one attempt, and gives up when the store stalls. A read changes
// nothing, so unlike a write it need not be repeated until its outcome is known.
func read[T any](l *Link, op string, get func(context.Context) (T, error)) (T, error) {
	underWay := l.readsUnderWay.Add(1)
	defer l.readsUnderWay.Add(-1)
	if underWay > MaxReads {
		var none T
		return none, errBusy
	}
	ctx, cancel := context.WithTimeout(l.Answering(), readTimeout)
	defer cancel()
	start := time.Now()
	value, err := get(ctx)
	if err != nil {
		l.log.Debug("a read failed", "error", err)
		return value, errUnavailable
	}
	l.events.Timed(op, time.Since(start))
	return value, nil
}
