// Package link is one node's tie to the store. It groups writes into batches
// and repeats each until it is answered, so a caller never has to wonder whether
// a write happened. It also keeps the node's heartbeat and the store's time,
// and notices when word of a change may have been missed.
package link

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/store"
)

const openTimeout = 5 * time.Second

// errUnavailable reports that the store is not answering, or the link is closed.
var errUnavailable = errors.New("the store is not answering")

// Events are how the link reaches its node. None may block.
type Events struct {
	// Notice tells of another node's change to a followed record.
	Notice func(store.Notice)
	// Resync says that any followed record may have changed unannounced.
	Resync func()
	// Stall is called just after the context of Answering ends for lack of answers.
	Stall func()
	// Cut is called again and again once the store has been gone for seconds.
	Cut func()
	// Timed reports how long the store took to answer.
	Timed func(op string, took time.Duration)
}

// Link is safe for concurrent use.
type Link struct {
	// Node is this node's id, which no other process ever has.
	Node string

	store  store.Store
	events Events
	log    *slog.Logger

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	// answers holds channels for Do.
	answers sync.Pool

	queue  queue
	health health
	clock  clock
	view   atomic.Pointer[view]
}

// New returns a link that does nothing until Start.
func New(s store.Store, events Events, log *slog.Logger) *Link {
	l := &Link{Node: code.New(code.Node), store: s, events: events, log: log}
	l.ctx, l.stop = context.WithCancel(context.Background())
	l.answers.New = func() any { return make(chan error, 1) }
	l.queue.wake = make(chan struct{}, 1)
	l.clock.start()
	l.health.start(l.ctx)
	l.view.Store(&view{})
	return l
}

// Start returns once the node can both store and receive changes.
func (l *Link) Start(ctx context.Context) error {
	l.running.Go(l.commitBatches)
	l.running.Go(l.listen)
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	select {
	case <-l.health.firstHeard:
		// The notice may have overtaken the answer to the beat that caused it.
		l.queue.beatNow()
	case <-ctx.Done():
		return fmt.Errorf("the store does not take writes or deliver notices: %w", l.health.cause(ctx.Err()))
	}
	select {
	case <-l.health.firstAnswered:
		l.running.Go(l.watch)
		return nil
	case <-ctx.Done():
		return fmt.Errorf("the store does not answer: %w", l.health.cause(ctx.Err()))
	}
}

// Close fails the calls that are waiting, and leaves the store open.
func (l *Link) Close() {
	l.stop()
	l.running.Wait()
}

// Sleep waits, and reports false if the link was closed meanwhile.
func (l *Link) Sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-l.ctx.Done():
		return false
	}
}
