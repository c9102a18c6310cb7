package actor

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// maxIdle bounds the goroutines that wait for a task. It is as many as a batch
	// of writes wakes at once, and their stacks come to a few megabytes.
	maxIdle = 256
	// idleLife is the longest that one waits, so that a quiet node keeps none.
	idleLife = 2 * time.Second
)

// Pool runs tasks on goroutines that it reuses. A new goroutine has to grow its
// stack, which would cost a tenth of the time that a move takes.
//
// A Pool is safe for concurrent use.
type Pool struct {
	log      *slog.Logger
	panicked func(where string, cause any, stack []byte)

	// mu guards the fields below.
	mu sync.Mutex
	// idle holds a channel for each waiting goroutine, the most recently used last.
	idle []chan func()
	// expiry, unless nil, is about to end the idle goroutines.
	expiry *time.Timer
	busy   int
	// drained, if somebody is waiting, is closed when busy falls to zero.
	drained chan struct{}
	closed  bool
}

// NewPool returns a pool that reports each contained panic to panicked.
func NewPool(log *slog.Logger, panicked func(where string, cause any, stack []byte)) *Pool {
	return &Pool{log: log, panicked: panicked}
}

// Go starts a task at once, without waiting for any other.
func (p *Pool) Go(task func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy++
	if len(p.idle) == 0 {
		go p.work(task)
		return
	}
	last := len(p.idle) - 1
	p.idle[last] <- task
	p.idle = p.idle[:last]
}

func (p *Pool) work(first func()) {
	tasks := make(chan func(), 1)
	tasks <- first
	for task := range tasks {
		task()
		p.finish(tasks)
	}
}

// finish keeps a goroutine for the next task, or ends it by closing its channel.
func (p *Pool) finish(tasks chan func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy--
	if p.busy == 0 && p.drained != nil {
		close(p.drained)
		p.drained = nil
	}
	if p.closed || len(p.idle) == maxIdle {
		close(tasks)
		return
	}
	p.idle = append(p.idle, tasks)
	if p.expiry == nil {
		p.expiry = time.AfterFunc(idleLife, p.endIdle)
	}
}

func (p *Pool) endIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, tasks := range p.idle {
		close(tasks)
	}
	p.idle = nil
	if p.expiry != nil {
		p.expiry.Stop()
		p.expiry = nil
	}
}

// Contain calls run. If that panics, Contain reports the panic and calls cleanUp.
func (p *Pool) Contain(where string, run, cleanUp func()) {
	defer func() {
		if cause := recover(); cause != nil {
			p.panicked(where, cause, debug.Stack())
			cleanUp()
		}
	}()
	run()
}

// Wait returns when no task is running, or when ctx ends.
func (p *Pool) Wait(ctx context.Context) {
	p.mu.Lock()
	if p.busy == 0 {
		p.mu.Unlock()
		return
	}
	if p.drained == nil {
		p.drained = make(chan struct{})
	}
	drained := p.drained
	p.mu.Unlock()

	select {
	case <-drained:
	case <-ctx.Done():
	}
}

// Close ends the idle goroutines, and waits for the running tasks. A later task
// still runs, on a goroutine that ends with it.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()

	p.endIdle()
	p.Wait(context.Background())
}
