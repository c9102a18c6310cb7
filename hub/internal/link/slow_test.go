package link_test

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/match"
)

func (n *node) setRoundTrip(d time.Duration) {
	n.inject(func(f *faults) { f.requestDelay, f.replyDelay = d/2, d/2 })
}

func TestAStoreThatIsSlowButAnswersCausesNoOutage(t *testing.T) {
	for _, roundTrip := range []time.Duration{200 * time.Millisecond, 1200 * time.Millisecond, 3 * time.Second} {
		t.Run(fmt.Sprint(roundTrip), func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				slow, quick := w.startNode(), w.startNode()
				slow.setRoundTrip(roundTrip)
				// The first slow answers may be taken for silence.
				w.runUntil(12_000)
				before := slow.seen()
				for ms := 12_000; ms < 40_000; ms += 100 {
					w.runUntil(ms)
					expect(t, "ready", slow.Ready(), true)
					expect(t, "dead", quick.Dead(slow.Node, 0), false)
					for _, observer := range []*node{slow, quick} {
						expect(t, "in an outage", observer.outageOf(slow).To > localNow()-500, false)
					}
				}
				expect(t, "resyncs", slow.seen().resyncs, before.resyncs)
				expect(t, "cuts", slow.seen().cuts, 0)

				slow.setRoundTrip(2 * time.Millisecond)
				w.runUntil(55_000)
				expect(t, "slack once the store is quick", quick.Slack(), 0)
			})
		})
	}
}

func TestLateHeartbeatsInARowMakeOneOutage(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.runUntil(1100)
		from := w.lastHeartbeat(n)
		for _, back := range []int{3150, 6150} {
			n.setRoute(refusing)
			w.runUntil(back)
			n.setRoute(working)
			n.do(follow("k"))
			n.setRoute(refusing)
		}
		expect(t, "start of the outage", n.outageOf(n).From, from)
	})
}

func TestReadsBeyondTheBoundAreRefusedAsBusy(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		results := make(chan error)
		for range link.MaxReads {
			go func() {
				_, err := n.Load("k")
				results <- err
			}()
		}
		synctest.Wait()
		_, err := n.Load("k")
		refusal, _ := errors.AsType[match.Refusal](err)
		expect(t, "reason", refusal.Reason, "busy")
		for range link.MaxReads {
			expect(t, "error within the bound", <-results, nil)
		}
		_, err = n.Load("k")
		expect(t, "error afterwards", err, nil)
	})
}
