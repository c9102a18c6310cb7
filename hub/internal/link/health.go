package link

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/match"
)

// The store's silence is counted in the monitor's ticks rather than by the clock,
// so that a process that was itself stopped or starved does not blame the store.
const (
	tickInterval = 250 * time.Millisecond

	ticksPerHeartbeat = 2  // 0.5 s
	ticksUntilUnready = 6  // 1.5 s
	ticksUntilStall   = 8  // 2 s
	ticksUntilCut     = 16 // 4 s

	// A store that has lately been slow to answer gets some ticks of slack, before its
	// silence begins to count.
	maxSlackTicks   = 24 // 6 s
	ticksOfSlowness = 20 // 5 s
)

// Ready reports whether the node can store and receive changes.
func (l *Link) Ready() bool {
	return l.ctx.Err() == nil && l.health.currentSilence().longest() < ticksUntilUnready
}

// Answering returns a context that ends when the store stalls or the link closes.
// A caller who owes somebody an answer stops waiting then. Once the store is back,
// Answering returns a new context. It takes no lock and allocates nothing.
func (l *Link) Answering() context.Context {
	return *l.health.answering.Load()
}

// runMonitor asks for heartbeats and reports the store's silence until the link closes.
func (l *Link) runMonitor() {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for ticks := 1; ; ticks++ {
		select {
		case <-ticker.C:
		case <-l.ctx.Done():
			return
		}
		if ticks%ticksPerHeartbeat == 0 {
			l.queue.requestHeartbeat()
		}
		silent := l.health.tick()
		if silent.longest() >= ticksUntilCut {
			l.events.Cut()
		}
	}
}

// silence counts the ticks since the store was last heard in each of its two ways.
// Each count starts below zero by the slack.
type silence struct {
	// sinceReply counts from the latest reply to a batch.
	sinceReply int
	// sinceNotice counts from the latest notice that a heartbeat caused.
	sinceNotice int
}

func (s silence) longest() int { return max(s.sinceReply, s.sinceNotice) }

// health tracks how long the store has been silent. The committer records replies,
// the listener records notices, both record errors, and the monitor calls tick.
// Any goroutine may read.
type health struct {
	linkCtx context.Context
	log     *slog.Logger
	// firstNotice and firstReply are closed, under mu, when a heartbeat's notice
	// and a heartbeat's reply first arrive.
	firstNotice, firstReply chan struct{}
	// answering ends when the store stalls, and is replaced when the store is back.
	// It is written under mu, and read without it.
	answering atomic.Pointer[context.Context]
	// slackTicks is twice the slowest recent round trip, in whole ticks. That is as
	// long as a write can take: one round trip in the queue, and one of its own.
	// It is written under mu, and read without it.
	slackTicks atomic.Int64

	mu      sync.Mutex // guards the fields below
	silence silence
	// sinceSlowest counts the ticks since the round trip that set slackTicks.
	sinceSlowest int
	lastError    error
	endAnswering context.CancelFunc
}

func newHealth(linkCtx context.Context, log *slog.Logger) *health {
	h := &health{
		linkCtx:     linkCtx,
		log:         log,
		firstNotice: make(chan struct{}),
		firstReply:  make(chan struct{}),
	}
	h.renewAnswering()
	return h
}

// renewAnswering needs mu to be held, once the health is shared.
func (h *health) renewAnswering() {
	ctx, cancel := context.WithCancel(h.linkCtx)
	h.endAnswering = cancel
	h.answering.Store(&ctx)
}

// tick counts one more tick of silence, and stalls when no reply has come for too long.
func (h *health) tick() silence {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.silence.sinceReply++
	h.silence.sinceNotice++
	h.sinceSlowest++
	if h.silence.sinceReply == ticksUntilStall {
		h.log.Error("the store is not answering", "error", h.lastError)
		h.endAnswering()
	}
	return h.silence
}

// recordRoundTrip notes how long the store took to answer a batch.
func (h *health) recordRoundTrip(took time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	ticks := min(int64(2*took/tickInterval), maxSlackTicks)
	if ticks >= h.slackTicks.Load() || h.sinceSlowest > ticksOfSlowness {
		h.slackTicks.Store(ticks)
		h.sinceSlowest = 0
	}
}

// slack returns how much longer than usual the store is given. It takes no lock.
func (h *health) slack() match.Millis {
	return match.Millis(h.slackTicks.Load()) * toMillis(tickInterval)
}

// recordReply notes that the store answered a batch, and reports whether that ended a stall.
func (h *health) recordReply(hasHeartbeat bool) (stalled bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	stalled = h.silence.sinceReply >= ticksUntilStall
	if stalled {
		h.log.Info("the store is answering again")
		h.renewAnswering()
		// No heartbeat got through during the stall, so the lack of notices says
		// nothing against the subscription. It gets one tick to prove itself.
		h.silence.sinceNotice = min(h.silence.sinceNotice, ticksUntilUnready-1)
	}
	h.silence.sinceReply = -int(h.slackTicks.Load())
	if hasHeartbeat {
		closeOnce(h.firstReply)
	}
	return stalled
}

// recordNotice notes that a heartbeat's notice arrived.
func (h *health) recordNotice() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.silence.sinceNotice = -int(h.slackTicks.Load())
	closeOnce(h.firstNotice)
}

// recordError keeps the store's latest error, to explain a stall or a failed start.
func (h *health) recordError(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastError = err
}

func (h *health) lastErrorOr(fallback error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lastError == nil {
		return fallback
	}
	return h.lastError
}

func (h *health) currentSilence() silence {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.silence
}

// closeOnce closes a channel unless it is closed. Its callers must share a lock.
func closeOnce(c chan struct{}) {
	select {
	case <-c:
	default:
		close(c)
	}
}
