package link

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

const (
	beatEvery      = 500 * time.Millisecond
	attemptTimeout = 1500 * time.Millisecond
	retryPause     = 100 * time.Millisecond
	// maxBatch keeps one batch from holding up Redis for over a millisecond or two.
	maxBatch = 256
)

type call struct {
	ops  []*store.Op
	done chan error // nil when nobody waits
}

// queue holds the calls that wait for the next batch. Each hub waits for its
// own, so there are never many more of them than hubs.
type queue struct {
	wake chan struct{}

	mu     sync.Mutex
	calls  []call
	beat   bool
	closed bool
}

func (q *queue) add(c call) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.calls = append(q.calls, c)
		q.signal()
	}
	return !q.closed
}

func (q *queue) beatNow() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.beat = true
	q.signal()
}

func (q *queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// take moves the oldest calls to dst, and reports whether a beat was asked for.
func (q *queue) take(dst []call) (calls []call, beat bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	n := 0
	for ops := 0; n < len(q.calls) && ops < maxBatch; n++ {
		ops += len(q.calls[n].ops)
	}
	dst = append(dst, q.calls[:n]...)
	left := copy(q.calls, q.calls[n:])
	clear(q.calls[left:])
	if q.calls = q.calls[:left]; left > 0 {
		q.signal()
	}
	beat, q.beat = q.beat, false
	return dst, beat
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	finish(q.calls, errUnavailable)
	q.calls, q.closed = nil, true
}

func finish(calls []call, err error) {
	for _, c := range calls {
		if c.done != nil {
			c.done <- err
		}
	}
}

// Do runs ops and gives each swap its tag. It waits out any outage, and fails
// only when the link is closed.
func (l *Link) Do(ops ...*store.Op) error {
	for _, op := range ops {
		op.Tag = store.Tag(rand.Uint64() | 1)
	}
	done := l.answers.Get().(chan error)
	defer l.answers.Put(done)
	if !l.queue.add(call{ops, done}) {
		return errUnavailable
	}
	return <-done
}

// Unfollow does not wait, but runs before any op that is given later.
func (l *Link) Unfollow(key string) {
	l.queue.add(call{ops: []*store.Op{{Verb: store.Unfollow, Key: key}}})
}

// commitBatches is group commit without a timer: whatever queues up during one
// round trip goes out in the next.
func (l *Link) commitBatches() {
	defer l.queue.close()
	batch := store.Batch{Node: l.Node}
	var calls []call
	for {
		select {
		case <-l.queue.wake:
		case <-l.ctx.Done():
			return
		}
		runtime.Gosched() // lets the other hubs that are ready join this batch
		var beat bool
		if calls, beat = l.queue.take(calls[:0]); len(calls) == 0 && !beat {
			continue
		}
		batch.Number++
		batch.Ops = batch.Ops[:0]
		for _, c := range calls {
			batch.Ops = append(batch.Ops, c.ops...)
		}
		finish(calls, l.commit(&batch, beat))
		clear(calls)
		clear(batch.Ops)
	}
}

func (l *Link) commit(batch *store.Batch, beat bool) error {
	for ; ; beat = true {
		if batch.Beat = nil; beat {
			batch.Beat = l.view.Load().beat(l.Node)
		}
		ctx, cancel := context.WithTimeout(l.ctx, attemptTimeout)
		sent := time.Now()
		reply, err := l.store.Commit(ctx, batch)
		cancel()
		if err == nil {
			l.answered(batch, reply, sent)
			return nil
		}
		l.health.fail(err)
		if !l.Sleep(retryPause) {
			return errUnavailable
		}
	}
}

func (l *Link) answered(batch *store.Batch, reply store.Reply, sent time.Time) {
	op := "commit"
	if len(batch.Ops) == 0 {
		op = "beat"
	}
	l.events.Timed(op, time.Since(sent))

	gap := false
	if batch.Beat != nil {
		l.clock.measure(reply.Now, sent, time.Now())
		var next *view
		next, gap = l.view.Load().next(l.Node, reply)
		l.view.Store(next)
	}
	if reply.Lost {
		l.log.Warn("the store has lost recent writes; this node is writing back what it holds")
		l.view.Store(l.view.Load().afterLoss(l.Now()))
	}
	l.health.answered(l.ctx, batch.Beat != nil, l.log)
	if gap || reply.Lost {
		l.events.Resync()
	}
}
