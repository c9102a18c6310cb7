package socket

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	helloWithin = 10 * time.Second
	// A player is pinged at each beat, and so is dropped within 14 s of going
	// silent. Nobody waits on any other socket, which gets fewer pings and more time.
	beatLeast, beatSpread = 4 * time.Second, time.Second
	pongWithin            = 9 * time.Second
	idleBeats             = 4
	idleMisses            = 4
)

// pulse is a socket's one timer: first the deadline for hello, then its heartbeat.
type pulse struct {
	// heard is set by every message.
	heard atomic.Bool

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool

	// These belong to the beat under way.
	skipped, missed int
	roundTrip       time.Duration
}

func (c *socket) awaitHello() {
	c.pulse.after(helloWithin, func() { c.close(websocket.StatusPolicyViolation, "No hello came within 10 seconds.") })
}

// startBeating pings soon, so that lag is known before a clock runs. The random
// waits keep a crowd that arrived together from being pinged together.
func (c *socket) startBeating() { c.pulse.after(rand.N(beatSpread), c.beat) }

func (p *pulse) after(wait time.Duration, run func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if !p.stopped {
		p.timer = time.AfterFunc(wait, run)
	}
}

func (p *pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
}

func (c *socket) beat() {
	p, session := &c.pulse, c.session.Load()
	if p.skipped++; session.Playing() || p.skipped >= idleBeats || p.roundTrip == 0 || p.missed > 0 {
		p.skipped = 0
		if c.ping() {
			p.missed = 0
			session.SetLag(p.roundTrip)
		} else if p.missed++; session.Playing() || p.missed >= idleMisses {
			c.out.conn.cut()
			return
		}
	}
	p.after(beatLeast+rand.N(beatSpread), c.beat)
}

// ping reports whether the client showed any sign of life.
func (c *socket) ping() bool {
	p := &c.pulse
	ctx, cancel := context.WithTimeout(context.Background(), pongWithin)
	defer cancel()
	p.heard.Store(false)
	sent := time.Now()
	if c.ws.Ping(ctx) != nil {
		return p.heard.Load()
	}
	sample := max(time.Since(sent), time.Microsecond)
	c.server.metrics.roundTrip.Observe(sample.Seconds())
	if p.roundTrip == 0 {
		p.roundTrip = sample
	}
	p.roundTrip = (p.roundTrip + sample) / 2
	return true
}
