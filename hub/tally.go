package hub

import (
	"context"
	"sync"
)

// tally counts running goroutines. Unlike a WaitGroup it may rise from zero
// while somebody waits, and a wait can be given up.
type tally struct {
	mu   sync.Mutex
	n    int
	zero chan struct{}
}

func (t *tally) add() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.n++
}

func (t *tally) done() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.n--; t.n == 0 && t.zero != nil {
		close(t.zero)
		t.zero = nil
	}
}

func (t *tally) wait(ctx context.Context) {
	t.mu.Lock()
	if t.n > 0 && t.zero == nil {
		t.zero = make(chan struct{})
	}
	zero := t.zero
	t.mu.Unlock()
	if zero != nil {
		select {
		case <-zero:
		case <-ctx.Done():
		}
	}
}
