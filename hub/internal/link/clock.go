package link

import (
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/match"
)

// clock follows the store's time, so that nodes agree whatever their own clocks say.
type clock struct {
	origin time.Time
	// offset is the store's time at origin.
	offset atomic.Int64
}

func (c *clock) start() {
	c.origin = time.Now()
	c.offset.Store(c.origin.UnixMilli())
}

// measure takes in a time that the store read between sent and received. The
// offset moves only as far as it is proved wrong, so a slow answer adds no jitter.
func (c *clock) measure(storeNow int64, sent, received time.Time) {
	least := storeNow - received.Sub(c.origin).Milliseconds()
	most := storeNow - sent.Sub(c.origin).Milliseconds()
	c.offset.Store(min(max(c.offset.Load(), least), most))
}

// Now is the store's time.
func (l *Link) Now() match.Millis {
	return match.Millis(l.clock.offset.Load() + time.Since(l.clock.origin).Milliseconds())
}
