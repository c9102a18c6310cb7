package link

import (
	"context"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

const readTimeout = 5 * time.Second

// read gives up when the store stalls. Reads change nothing, so unlike writes
// they need not be seen through.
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

// Load returns one record for each key.
func (l *Link) Load(keys ...string) ([]store.Record, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return read(l, "load", func(ctx context.Context) ([]store.Record, error) { return l.store.Load(ctx, keys) })
}

// Range returns part of an index.
func (l *Link) Range(q store.Query) ([]store.Entry, error) {
	return read(l, "range", func(ctx context.Context) ([]store.Entry, error) { return l.store.Range(ctx, q) })
}

// Count returns the size of an index.
func (l *Link) Count(index store.Index) (int, error) {
	return read(l, "count", func(ctx context.Context) (int, error) { return l.store.Count(ctx, index) })
}

// ShouldReread reports whether a read just made may have seen a store that had lost
// data. If so it has waited for the mending, and the read is worth repeating.
func (l *Link) ShouldReread() (bool, error) {
	// Only a batch finds out about a loss, so an empty one is sent.
	done := make(chan error, 1)
	answering := l.Answering()
	if answering.Err() != nil || !l.queue.add(call{done: done}) {
		return false, errUnavailable
	}
	select {
	case err := <-done:
		return err == nil && l.AwaitWriteBacks(), err
	case <-answering.Done():
		return false, errUnavailable
	}
}
