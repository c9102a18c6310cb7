package link_test

import (
	"fmt"
	"math"
	"testing"
)

func TestAnIdleNodeSendsTwoHeartbeatsASecondAndStaysHealthy(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		answering := n.Answering()
		w.runUntil(100)
		atStart := len(n.seen().attempts)
		for ms := 200; ms <= 10_100; ms += 100 {
			w.runUntil(ms)
			expect(t, "ready", n.Ready(), true)
		}
		seen := n.seen()
		expect(t, "heartbeats", len(seen.attempts)-atStart, 20)
		expect(t, "subscriptions", seen.subscriptions, 1)
		expect(t, "cuts and resyncs", seen.cuts+seen.resyncs, 0)
		expect(t, "end of answering", answering.Err(), nil)
	})
}

// stage is a node's health at a time.
type stage struct {
	at               int
	ready, answering bool
	cuts             int
}

func expectStages(t *testing.T, w *world, n *node, stages []stage) {
	t.Helper()
	for _, want := range stages {
		w.runUntil(want.at)
		got := stage{at: want.at, ready: n.Ready(), answering: n.Answering().Err() == nil, cuts: n.seen().cuts}
		expect(t, fmt.Sprint("health at ", want.at), got, want)
	}
}

func TestASilentStoreMakesANodeUnreadyThenStalledThenCutUntilItIsBack(t *testing.T) {
	for name, r := range map[string]route{"refusing": refusing, "hanging": hanging} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.startNode()
				original := n.Answering()
				w.runUntil(1100) // The store was last heard at 1000.
				n.setRoute(r)
				expectStages(t, w, n, []stage{
					{at: 2400, ready: true, answering: true},
					{at: 2600, answering: true},
					{at: 2900, answering: true},
					{at: 3100},
					{at: 4900},
					{at: 5100, cuts: 1},
					{at: 6270, cuts: 6},
				})
				n.setRoute(working)
				expectStages(t, w, n, []stage{
					{at: 6400, ready: true, answering: true, cuts: 6},
					{at: 20_000, ready: true, answering: true, cuts: 6},
				})
				expect(t, "the original context has ended", original.Err() != nil, true)

				n.setRoute(r)
				expectStages(t, w, n, []stage{{at: 22_100, cuts: 6}})
			})
		})
	}
}

func TestANodeThatGetsNoNoticesIsCutButDoesNotStall(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.runUntil(1100)
		n.inject(func(f *faults) { f.deafSubscriptions = math.MaxInt })
		expectStages(t, w, n, []stage{
			{at: 2400, ready: true, answering: true},
			{at: 2600, answering: true},
			{at: 4900, answering: true},
			{at: 5100, answering: true, cuts: 1},
		})
	})
}

func TestAfterAStallTheSubscriptionGetsOneTickToProveItself(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.runUntil(1100)
		n.inject(func(f *faults) { f.route, f.deafSubscriptions = refusing, math.MaxInt })
		w.runUntil(5050)
		n.setRoute(working)
		expectStages(t, w, n, []stage{
			{at: 5200, ready: true, answering: true, cuts: 1},
			{at: 5300, answering: true, cuts: 1},
		})
	})
}

func TestReadsGiveUpWhenTheStoreStalls(t *testing.T) {
	for name, read := range map[string]func(*node) error{
		"Load": func(n *node) error {
			_, err := n.Load("k")
			return err
		},
		"ShouldReread": func(n *node) error {
			_, err := n.ShouldReread()
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.startNode()
				w.runUntil(1100)
				n.setRoute(hanging)
				for _, when := range []string{"before the stall", "during the stall"} {
					err := read(n)
					expect(t, "a read begun "+when+" failed", err != nil, true)
					expect(t, "time", w.elapsed(), 3002)
				}
				n.setRoute(working)
				w.runUntil(5000)
				expect(t, "error after the stall", read(n), nil)
			})
		})
	}
}
