package link_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/internal/link"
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
	// The store read its clock at some moment in a round trip of 2 ms.
	if got := n.Now() - localNow(); got < want-2 || got > want+2 {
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

// expectSmoothTime fails if a node's time steps before a given time.
func expectSmoothTime(t *testing.T, w *world, until int, nodes ...*node) {
	t.Helper()
	for w.elapsed() < until {
		before := make([]match.Millis, len(nodes))
		for i, n := range nodes {
			before[i] = n.Now()
		}
		time.Sleep(100 * time.Millisecond)
		for i, n := range nodes {
			if passed := n.Now() - before[i]; passed < 98 || passed > 102 {
				t.Fatalf("at %d ms, 100 ms counted as %d", w.elapsed(), passed)
			}
			if dead := n.DeadNodes(); len(dead) > 0 || n.outageOf(nodes[0]) != (link.Span{}) {
				t.Fatalf("at %d ms, %v are dead, and the outage is %v", w.elapsed(), dead, n.outageOf(nodes[0]))
			}
		}
	}
}

var steps = []time.Duration{-time.Hour, -time.Minute, -3 * time.Second, -300 * time.Millisecond, 700 * time.Millisecond, 3 * time.Second, time.Hour}

func TestTheTimeDoesNotStepWithTheStoresClock(t *testing.T) {
	for _, step := range steps {
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				a, b := w.startNode(), w.startNode()
				w.runUntil(1100)
				w.memory.StepClock(step)
				expectSmoothTime(t, w, 10_000, a, b)
				later := w.startNode()
				expectSmoothTime(t, w, 20_000, a, b, later)
				w.memory.StepClock(-step)
				expectSmoothTime(t, w, 30_000, a, b, later)
				for _, n := range []*node{a, b, later} {
					expectSkew(t, n, 0)
				}
			})
		})
	}
}

func TestANodeThatStartsBeforeTheOthersHaveSeenAStepAgreesWithThem(t *testing.T) {
	for _, step := range []time.Duration{-time.Minute, time.Hour} {
		simulate(t, func(t *testing.T, w *world) {
			first := w.startNode()
			w.runUntil(1100)
			w.memory.StepClock(step)
			second := w.startNode()
			expectSkew(t, second, 0)
			expectSmoothTime(t, w, 10_000, first, second)
		})
	}
}

func TestTheTimeCarriesOnAfterEveryNodeHasBeenOffForDays(t *testing.T) {
	for name, whileOff := range map[string]time.Duration{"the store stays wrong": 0, "the store is put right": -time.Hour} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.startNode()
				w.memory.StepClock(time.Hour)
				w.runUntil(2100)
				n.Close()
				w.memory.StepClock(whileOff)
				time.Sleep(48 * time.Hour)
				expectSkew(t, w.startNode(), 0)
			})
		})
	}
}

func TestANodeThatAloneSawAStepCatchesUp(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		// To a node whose machine was suspended, the store and the others have all leapt ahead.
		suspended := w.startNode()
		w.runUntil(1100)
		suspended.setRoute(refusing)
		saved := w.memory.Save()
		clear(saved.Nodes)
		w.memory.Restore(saved)
		w.memory.StepClock(time.Minute)
		other := w.startNode()
		suspended.setRoute(working)
		w.runUntil(6000)
		if apart := other.Now() - suspended.Now(); apart < 0 || apart > 3 {
			t.Errorf("the nodes are %d ms apart", apart)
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
		w.memory.StepClock(-time.Hour)
		w.runUntil(1100)
		n.setRoute(refusing)
		w.runUntil(3000)
		expect(t, "end of the outage", n.outageOf(n).To, n.Now())
	})
}
