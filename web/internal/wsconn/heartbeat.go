package wsconn

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// Beats come at random intervals, so that a crowd that arrived together is not pinged together.
	beatInterval = 6 * time.Second
	beatJitter   = time.Second
	// beatsPerPing is how often even a talkative peer is pinged, to measure its lag.
	beatsPerPing = 3
	// pongWait is the longest wait before a ping is repeated.
	pongWait = 9 * time.Second
	// A peer is cut off after this much silence: soon if others are waiting on it.
	maxAwaitedSilence = 14 * time.Second
	maxIdleSilence    = time.Minute
)

// heartbeat finds dead peers and measures the lag of live ones. Its one timer
// waits either for the next beat or, while a ping is out, for the pong. The
// timer's goroutine and the reader share it.
type heartbeat struct {
	mu      sync.Mutex // guards the fields below
	timer   *time.Timer
	stopped bool
	// nonce is the payload of the ping that is out, or 0 if none is. It is random,
	// so that a peer cannot answer in advance and seem closer than it is.
	nonce          uint64
	pingedAt       time.Time
	beatsSincePing int
	// roundTrip is a running average, and 0 until the first pong.
	roundTrip time.Duration
}

// StartHeartbeat pings the peer within a second, and from then on as needed.
// Call it once, from [Handler.Receive].
func (c *Conn) StartHeartbeat() {
	h := &c.heartbeat
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer = time.AfterFunc(rand.N(beatJitter), c.beat)
}

func (h *heartbeat) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopped = true
	if h.timer != nil {
		h.timer.Stop()
	}
}

// beat runs when the timer fires. It pings the peer, cuts it off, or waits again.
func (c *Conn) beat() {
	c.transport.overhead.Store(0)
	awaited := c.handler.Awaited()

	h := &c.heartbeat
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stopped {
		return
	}
	h.beatsSincePing++
	silence := time.Since(c.openedAt) - time.Duration(c.heardAt.Load())
	timeLeft := maxIdleSilence - silence
	if awaited {
		timeLeft = maxAwaitedSilence - silence
	}
	unanswered := h.nonce != 0
	tooQuiet := awaited && silence >= beatInterval
	lagIsStale := h.beatsSincePing >= beatsPerPing || h.roundTrip == 0

	switch {
	case unanswered && timeLeft <= 0:
		c.transport.abort()
	case unanswered:
		c.ping(min(timeLeft, pongWait))
	case tooQuiet || lagIsStale:
		// The peer gets at least one interval to answer. If this process was held
		// up, the silence so far is not the peer's doing.
		c.ping(min(max(timeLeft, beatInterval), pongWait))
	case awaited:
		h.scheduleBeat(silence)
	default:
		h.scheduleBeat(0)
	}
}

// scheduleBeat waits for the rest of an interval of which some has elapsed. The caller holds h.mu.
func (h *heartbeat) scheduleBeat(elapsed time.Duration) {
	h.timer.Reset(beatInterval + rand.N(beatJitter) - elapsed)
}

// ping sends a ping, and waits so long for its pong. The caller holds heartbeat.mu.
func (c *Conn) ping(wait time.Duration) {
	h := &c.heartbeat
	h.nonce = rand.Uint64() | 1 // never 0
	h.pingedAt = time.Now()
	h.beatsSincePing = 0
	frame := appendHeader(make([]byte, 0, 10), pingFrame, 8)
	frame = binary.BigEndian.AppendUint64(frame, h.nonce)
	_, _ = c.transport.Write(frame) // the reader notices a failed connection
	h.timer.Reset(wait)
}

// receivePong is called by the library, on the reader.
func (c *Conn) receivePong(_ context.Context, payload []byte) {
	now := time.Now()
	c.markHeard(now)
	latest, average, ok := c.heartbeat.measure(payload, now)
	if ok {
		c.handler.RoundTrip(latest, average)
	}
}

// measure times a pong, if it answers the ping that is out.
func (h *heartbeat) measure(payload []byte, now time.Time) (latest, average time.Duration, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.nonce == 0 || len(payload) != 8 || binary.BigEndian.Uint64(payload) != h.nonce {
		return 0, 0, false
	}
	h.nonce = 0
	latest = max(now.Sub(h.pingedAt), time.Microsecond)
	h.roundTrip = (cmp.Or(h.roundTrip, latest) + latest) / 2
	h.scheduleBeat(0)
	return latest, h.roundTrip, true
}
