package link

import (
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/match"
)

// clock follows the store's time, so that nodes agree whatever their own clocks
// say. Only the committer calls correct. Any goroutine may call now.
type clock struct {
	// origin is a fixed moment on this process's monotonic clock.
	origin time.Time
	// offset is the store's time at origin, in Unix milliseconds.
	offset atomic.Int64
}

// newClock returns a clock that tells the local time until it is first corrected.
func newClock() *clock {
	c := &clock{origin: time.Now()}
	c.offset.Store(c.origin.UnixMilli())
	return c
}

// correct takes in a time that the store read at some moment between sent and
// received. The offset moves only as far as it is proved wrong, so a slow reply
// adds no jitter.
func (c *clock) correct(storeNow int64, sent, received time.Time) {
	lowest := storeNow - received.Sub(c.origin).Milliseconds()
	highest := storeNow - sent.Sub(c.origin).Milliseconds()
	offset := c.offset.Load()
	offset = max(offset, lowest)
	offset = min(offset, highest)
	c.offset.Store(offset)
}

func (c *clock) now() match.Millis {
	return match.Millis(c.offset.Load() + time.Since(c.origin).Milliseconds())
}

// Now returns the store's time, without asking the store. A correction can move it back.
func (l *Link) Now() match.Millis { return l.clock.now() }
