package link

import (
	"context"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

const readTimeout = 5 * time.Second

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
