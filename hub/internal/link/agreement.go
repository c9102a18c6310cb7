package link

import (
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// This file keeps the nodes' skews alike, so that they all tell the same time.

const (
	// freshFor is how old an entry in the register may be, by the store's clock, and
	// still show that its node is running.
	freshFor match.Millis = 2000
	// settleFor is how long after a step a node ignores the others' skews. By then no
	// entry from before the step looks fresh.
	settleFor match.Millis = 3000
	// clocksAgreeWithin is how near two machines' clocks are when both are right.
	clocksAgreeWithin match.Millis = 2000
	// mostSlewed is the most that a node catches up with another gradually.
	mostSlewed match.Millis = 1000
)

// timeKnowledge says how sure a node is of the service's time.
type timeKnowledge uint8

const (
	// timeUnknown means that no heartbeat has been answered.
	timeUnknown timeKnowledge = iota
	// timeGuessed means that the store's clock may have stepped a moment ago, unknown
	// to the other nodes. Their next heartbeats will tell.
	timeGuessed
	// timeKnown means that the clock has been set, and is only corrected from now on.
	timeKnown
)

// stamp is what a heartbeat says of its node's clock. It is zero if the node did not
// yet know the time, or is of the first release.
type stamp struct {
	// sentAt is the service's time at which the heartbeat was sent.
	sentAt match.Millis
	skew   match.Millis
}

// fits reports whether a heartbeat with this stamp could have reached the store at a time.
func (s stamp) fits(arrival match.Millis) bool {
	return s.sentAt-smallestStep <= arrival && arrival <= s.sentAt+toMillis(attemptTimeout)
}

// skewAt returns the skew that held when the store dated the heartbeat. That is not
// the stamp's own if the store's clock stepped just before.
func (s stamp) skewAt(storeTime match.Millis) match.Millis {
	if s.fits(storeTime + s.skew) {
		return s.skew
	}
	return s.sentAt - storeTime
}

// Skew returns how far the service's time is ahead of the store's clock.
func (l *Link) Skew() match.Millis { return l.snapshot.Load().skew }

// witness is another node's stamped entry in the register.
type witness struct {
	stamp
	// storeTime is what the store's clock read when the heartbeat arrived.
	storeTime match.Millis
	ended     bool
}

func (w witness) isRunning(storeNow match.Millis) bool {
	return !w.ended && w.storeTime <= storeNow && storeNow-w.storeTime <= freshFor
}

func (l *Link) witnesses(register map[string]store.Node) []witness {
	var found []witness
	for id, entry := range register {
		s := parseHeartbeat(entry.Beat).stamp
		if id != l.Node && s.sentAt != 0 {
			found = append(found, witness{stamp: s, storeTime: match.Millis(entry.At), ended: entry.Ended})
		}
	}
	return found
}

// keepTime takes in the time and the register that a heartbeat's reply holds. Only
// the committer calls it.
func (l *Link) keepTime(r reading, register map[string]store.Node) timeKnowledge {
	witnesses := l.witnesses(register)
	if before := l.snapshot.Load().time; before == timeUnknown || before == timeGuessed {
		skew, knowledge := firstSkew(r, witnesses)
		l.clock.set(r, skew)
		waitedForOthers := toMillis(time.Since(l.clock.origin)) >= outageAfter
		if waitedForOthers {
			return timeKnown
		}
		return knowledge
	}

	step := l.clock.correct(r)
	if step != 0 {
		l.log.Warn("the store's clock has stepped; the service keeps its own time", "step", toDuration(step), "skew", toDuration(l.clock.skew))
		l.steppedAt = l.Now()
	}
	if l.Now()-l.steppedAt > settleFor {
		l.catchUp(r.storeNow, witnesses)
	}
	return timeKnown
}

// firstSkew returns the skew with which a node starts. It is that of the latest
// heartbeat in the register, so the time carries on even after every node has stopped.
func firstSkew(r reading, witnesses []witness) (match.Millis, timeKnowledge) {
	if len(witnesses) == 0 {
		return 0, timeKnown
	}
	latest := witnesses[0]
	for _, w := range witnesses {
		if w.sentAt > latest.sentAt {
			latest = w
		}
	}
	skew := latest.skewAt(latest.storeTime)
	if latest.isRunning(r.storeNow) {
		return skew, timeKnown
	}

	// The time must not be earlier than one that the service has already told.
	leastSkew := latest.sentAt - r.storeNow
	storeIsRight := distance(r.storeNow, match.Millis(r.received.UnixMilli())) <= clocksAgreeWithin
	if storeIsRight && leastSkew <= 0 {
		// With no node running, this is the chance to return to the true time.
		return 0, timeKnown
	}
	if latest.ended {
		return max(skew, leastSkew), timeKnown
	}
	return max(skew, leastSkew), timeGuessed
}

// catchUp brings this node's time forward to that of any running node that is ahead.
// Nodes measure a step a little differently, and this makes them agree again.
func (l *Link) catchUp(storeNow match.Millis, witnesses []witness) {
	var behind match.Millis
	for _, w := range witnesses {
		if w.isRunning(storeNow) {
			// A heartbeat arrives after it was sent, so this is never an overestimate.
			behind = max(behind, w.sentAt-(w.storeTime+l.clock.skew))
		}
	}
	l.clock.skew += behind
	if behind <= mostSlewed {
		l.clock.slew()
		return
	}
	// This happens when the node's machine was suspended, and took that for a step.
	l.log.Warn("this node's time was behind the others', and has caught up", "by", toDuration(behind))
	l.clock.jump()
}
