package link

import (
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/match"
)

const (
	// smallestStep is the least sudden change of the store's clock that counts as a
	// step. Anything less is drift.
	smallestStep match.Millis = 100
	// slewRatio is how much time must pass for each unit by which the clock is
	// corrected. So while it is being corrected, it runs 1% fast or slow.
	slewRatio = 100
)

// clock tells the service's time. That is the store's time plus a skew, which cancels
// every step that the store's clock has taken.
//
// Any goroutine may call at. Only the committer calls the other methods, and uses
// the fields below course.
type clock struct {
	// origin is a fixed moment on this process's monotonic clock.
	origin time.Time
	course atomic.Pointer[course]

	// storeAtOrigin is what the store's clock, as it is now set, read at origin.
	storeAtOrigin match.Millis
	// doubt is how far off storeAtOrigin may be: the shortest round trip behind it.
	doubt match.Millis
	skew  match.Millis
}

// course is a gradual correction of the service's time at the clock's origin.
type course struct {
	began    time.Time
	from, to time.Duration
}

// offsetAt returns how far the correction has come at a moment.
func (c *course) offsetAt(t time.Time) time.Duration {
	most := max(0, t.Sub(c.began)) / slewRatio
	return c.from + min(max(c.to-c.from, -most), most)
}

// reading is a time that the store read at some moment between sent and received.
type reading struct {
	storeNow       match.Millis
	sent, received time.Time
}

func (r reading) roundTrip() match.Millis { return toMillis(r.received.Sub(r.sent)) }

func toMillis(d time.Duration) match.Millis   { return match.Millis(d.Milliseconds()) }
func toDuration(m match.Millis) time.Duration { return time.Duration(m) * time.Millisecond }

// newClock returns a clock that tells the local time until it is set.
func newClock() *clock {
	c := &clock{origin: time.Now()}
	c.storeAtOrigin = match.Millis(c.origin.UnixMilli())
	c.jump()
	return c
}

func (c *clock) at(t time.Time) match.Millis {
	return toMillis(c.course.Load().offsetAt(t) + t.Sub(c.origin))
}

// bounds returns the least and the most that storeAtOrigin can be, given a reading.
func (c *clock) bounds(r reading) (lowest, highest match.Millis) {
	return r.storeNow - toMillis(r.received.Sub(c.origin)), r.storeNow - toMillis(r.sent.Sub(c.origin))
}

// set starts the clock afresh from a reading and a skew.
func (c *clock) set(r reading, skew match.Millis) {
	lowest, highest := c.bounds(r)
	c.storeAtOrigin = min(max(c.storeAtOrigin, lowest), highest)
	c.doubt = r.roundTrip()
	c.skew = skew
	c.jump()
}

// correct takes in a later reading, and returns the step that the store's clock has
// taken, or 0. The clock moves only as far as it is proved wrong, so a slow reply
// adds no jitter.
func (c *clock) correct(r reading) (step match.Millis) {
	lowest, highest := c.bounds(r)
	nearest := min(max(c.storeAtOrigin, lowest), highest)
	if distance(nearest, c.storeAtOrigin) > smallestStep+c.doubt {
		step = (lowest+highest)/2 - c.storeAtOrigin
		c.storeAtOrigin += step
		c.skew -= step
		c.doubt = r.roundTrip()
		return step
	}
	c.storeAtOrigin = nearest
	c.doubt = min(c.doubt, r.roundTrip())
	c.slew()
	return 0
}

func distance(a, b match.Millis) match.Millis { return max(a-b, b-a) }

func (c *clock) target() time.Duration { return toDuration(c.storeAtOrigin + c.skew) }

// slew begins to bring the time gradually to what it should be.
func (c *clock) slew() {
	old := c.course.Load()
	if old.to == c.target() {
		return
	}
	now := time.Now()
	c.course.Store(&course{began: now, from: old.offsetAt(now), to: c.target()})
}

// jump brings the time at once to what it should be.
func (c *clock) jump() {
	c.course.Store(&course{began: time.Now(), from: c.target(), to: c.target()})
}

// Now returns the service's time, without asking the store. Once the link has
// started, it never goes back, and it does not step when the store's clock does.
func (l *Link) Now() match.Millis { return l.clock.at(time.Now()) }

// TimeOf returns what the service's time was at a recent moment.
func (l *Link) TimeOf(moment time.Time) match.Millis { return l.clock.at(moment) }
