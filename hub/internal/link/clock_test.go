package link_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// skewStore makes the store's clock run ahead of the node's own.
func (n *node) skewStore(ahead match.Millis) {
	edit := func(reply *store.Reply) {
		reply.Now += int64(ahead)
		for id, entry := range reply.Nodes {
			entry.At += int64(ahead)
			reply.Nodes[id] = entry
		}
	}
	n.inject(func(f *faults) { f.editReply = edit })
}

func expectSkew(t *testing.T, n *node, want match.Millis) {
	t.Helper()
	// The store read its clock in the middle of a round trip of 2 ms.
	if got := n.Now() - localNow(); got < want-1 || got > want+1 {
		t.Errorf("the link is %d ms ahead of the local clock, want %d", got, want)
	}
}

func TestNowIsTheStoresTimeFromTheStart(t *testing.T) {
	for _, skew := range []match.Millis{0, 3_600_000, -3_600_000} {
		t.Run(fmt.Sprint(skew), func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.newNode()
				n.skewStore(skew)
				n.start()
				expectSkew(t, n, skew)

				n.setRoute(refusing)
				w.runUntil(10_000)
				expectSkew(t, n, skew)
			})
		})
	}
}

func TestNowFollowsAStepOfTheStoresClock(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		for i, skew := range []match.Millis{700, -300, 0} {
			n.skewStore(skew)
			w.runUntil(600 + 500*i)
			expectSkew(t, n, skew)
		}
	})
}

func TestASlowRoundTripDoesNotMoveTheClock(t *testing.T) {
	for name, slow := range map[string]func(*faults){
		"slow request": func(f *faults) { f.requestDelay = 400 * time.Millisecond },
		"slow reply":   func(f *faults) { f.replyDelay = 400 * time.Millisecond },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.startNode()
				n.inject(slow)
				w.runUntil(3000)
				expect(t, "time", n.Now(), localNow())
			})
		})
	}
}

func TestANodeSeesItsOwnOutageAfterTheStoresClockIsSetBack(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		n.skewStore(-3_600_000)
		w.runUntil(1100)
		n.setRoute(refusing)
		w.runUntil(3000)
		expect(t, "end of the outage", n.outageOf(n).To, n.Now())
	})
}
