package socket

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	helloWithin = 10 * time.Second
	// A player is pinged after a beat of silence. Any socket is pinged every few
	// beats, to measure its lag; one that nobody waits on may be silent for longer.
	beatLeast, beatSpread      = 6 * time.Second, time.Second
	idleBeats                  = 3
	pongWithin                 = 9 * time.Second
	playerSilence, idleSilence = 14 * time.Second, time.Minute
)

// pulse is a socket's one timer: first the deadline for hello, then in turn the
// wait for the next ping and the wait for its pong.
type pulse struct {
	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
	// heard is the time of the last message or pong, and sent that of the last ping.
	heard, sent time.Time
	// nonce is the payload of the ping that is out, if it is not 0. It is random
	// so that a client cannot answer in advance.
	nonce     uint64
	skipped   int
	roundTrip time.Duration
}

func (p *pulse) hear(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = now
}

func (c *socket) awaitHello() {
	c.pulse.mu.Lock()
	defer c.pulse.mu.Unlock()
	c.pulse.timer = time.AfterFunc(helloWithin, c.beat)
}

// startBeating pings soon, so that lag is known before a clock runs. The random
// waits keep a crowd that arrived together from being pinged together.
func (c *socket) startBeating() {
	c.pulse.mu.Lock()
	defer c.pulse.mu.Unlock()
	c.pulse.timer.Reset(rand.N(beatSpread))
}

// rest waits out a beat of which some may have passed.
func (p *pulse) rest(passed time.Duration) { p.timer.Reset(beatLeast + rand.N(beatSpread) - passed) }

func (p *pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
}

func (c *socket) beat() {
	p, session := &c.pulse, c.session.Load()
	if session == nil {
		c.close(websocket.StatusPolicyViolation, "No hello came within 10 seconds.")
		return
	}
	c.out.conn.overhead.Store(0)
	playing := session.Playing()
	p.mu.Lock()
	defer p.mu.Unlock()
	silent := time.Since(p.heard)
	left := idleSilence - silent
	if playing {
		left = playerSilence - silent
	}
	switch p.skipped++; {
	case p.stopped:
	case p.nonce != 0 && left <= 0:
		c.out.conn.cut()
	case p.nonce != 0:
		c.ping(min(left, pongWithin))
	case playing && silent >= beatLeast || p.skipped >= idleBeats || p.roundTrip == 0:
		// If this process was held up, the silence is not the client's doing.
		c.ping(min(max(left, beatLeast), pongWithin))
	case playing:
		p.rest(silent)
	default:
		p.rest(0)
	}
}

// ping needs the pulse's lock.
func (c *socket) ping(wait time.Duration) {
	p := &c.pulse
	p.nonce, p.sent, p.skipped = rand.Uint64()|1, time.Now(), 0
	frame := binary.BigEndian.AppendUint64(appendHeader(make([]byte, 0, 10), pingFrame, 8), p.nonce)
	_, _ = c.out.conn.Write(frame) // a failed connection is the reader's to notice
	p.timer.Reset(wait)
}

func (c *socket) pong(_ context.Context, payload []byte) {
	p := &c.pulse
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.heard = time.Now(); p.nonce == 0 || len(payload) != 8 || binary.BigEndian.Uint64(payload) != p.nonce {
		return
	}
	sample := max(p.heard.Sub(p.sent), time.Microsecond)
	c.server.metrics.roundTrip.Observe(sample.Seconds())
	p.nonce, p.roundTrip = 0, (cmp.Or(p.roundTrip, sample)+sample)/2
	c.session.Load().SetLag(p.roundTrip)
	p.rest(0)
}
