package link

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// Silence is counted in ticks rather than by the clock, so that a process that
// was itself stopped or starved does not blame the store.
const (
	tick         = 250 * time.Millisecond
	beatTicks    = int(beatEvery / tick)
	unreadyTicks = 6
	stallTicks   = 8
	cutTicks     = 16
)

type health struct {
	firstHeard, firstAnswered chan struct{}

	mu                  sync.Mutex
	unanswered, unheard int
	lastError           error
	// answering ends when the store stalls, and is replaced when it is back.
	answering context.Context
	stall     context.CancelFunc
}

func (h *health) start(ctx context.Context) {
	h.firstHeard, h.firstAnswered = make(chan struct{}), make(chan struct{})
	h.answering, h.stall = context.WithCancel(ctx)
}

func closeOnce(c chan struct{}) {
	select {
	case <-c:
	default:
		close(c)
	}
}

func (h *health) fail(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastError = err
}

func (h *health) cause(otherwise error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lastError != nil {
		return h.lastError
	}
	return otherwise
}

func (h *health) answered(ctx context.Context, beat bool, log *slog.Logger) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.unanswered >= stallTicks {
		log.Info("the store is answering again")
		h.answering, h.stall = context.WithCancel(ctx)
		// Nothing was sent to be heard meanwhile.
		h.unheard = min(h.unheard, unreadyTicks-1)
	}
	if h.unanswered = 0; beat {
		closeOnce(h.firstAnswered)
	}
}

func (h *health) heard() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.unheard = 0
	closeOnce(h.firstHeard)
}

func (h *health) tick(log *slog.Logger) (unanswered, unheard int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.unanswered++
	h.unheard++
	if h.unanswered == stallTicks {
		log.Error("the store is not answering", "error", h.lastError)
		h.stall()
	}
	return h.unanswered, h.unheard
}

// Ready reports whether the node can store and receive changes.
func (l *Link) Ready() bool {
	l.health.mu.Lock()
	defer l.health.mu.Unlock()
	return l.ctx.Err() == nil && max(l.health.unanswered, l.health.unheard) < unreadyTicks
}

// Answering returns a context that ends when the store stalls or the link
// closes. A caller who must answer somebody stops waiting then.
func (l *Link) Answering() context.Context {
	l.health.mu.Lock()
	defer l.health.mu.Unlock()
	return l.health.answering
}

func (l *Link) watch() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for n := 1; ; n++ {
		select {
		case <-ticker.C:
		case <-l.ctx.Done():
			return
		}
		if n%beatTicks == 0 {
			l.queue.beatNow()
		}
		unanswered, unheard := l.health.tick(l.log)
		if unanswered == stallTicks {
			l.events.Stall()
		}
		if max(unanswered, unheard) >= cutTicks {
			l.events.Cut()
		}
	}
}
