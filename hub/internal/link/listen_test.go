package link_test

import (
	"math"
	"testing"
	"time"
)

// followed starts two nodes, of which the second follows the record k.
func followed(w *world) (writer, follower *node) {
	writer, follower = w.startNode(), w.startNode()
	writer.do(put("k", 0, "first"))
	follower.do(follow("k"))
	w.runUntil(1100)
	return writer, follower
}

func (w *world) change(writer *node, value string) {
	writer.do(put("k", w.stored("k").Tag, value))
}

func TestAFollowerGetsEachChangeInOrder(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		writer, follower := followed(w)
		w.change(writer, "second")
		w.runUntil(2100)
		w.change(writer, "third")

		notices := follower.seen().notices
		if len(notices) != 2 {
			t.Fatalf("notices %+v, want two", notices)
		}
		expect(t, "first value", string(notices[0].Record.Value), "second")
		expect(t, "second value", string(notices[1].Record.Value), "third")
		expect(t, "replaced tag", notices[1].Prev, notices[0].Record.Tag)
		expect(t, "resyncs", follower.seen().resyncs, 0)
	})
}

func TestTheNextChangeRevealsALostNotice(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		writer, follower := followed(w)
		follower.inject(func(f *faults) { f.loseNotices = 1 })
		w.change(writer, "lost")
		w.change(writer, "heard")
		expect(t, "resyncs", follower.seen().resyncs, 1)
		expect(t, "notices", len(follower.seen().notices), 1)
	})
}

func TestTheNextHeartbeatRevealsALostNotice(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		writer, follower := followed(w)
		follower.inject(func(f *faults) { f.loseNotices = 1 })
		w.change(writer, "lost")
		w.runUntil(1400)
		expect(t, "resyncs before the heartbeat", follower.seen().resyncs, 0)
		w.runUntil(1600)
		expect(t, "resyncs after it", follower.seen().resyncs, 1)
		w.runUntil(10_000)
		expect(t, "resyncs much later", follower.seen().resyncs, 1)
	})
}

func TestABrokenSubscriptionCausesOneResync(t *testing.T) {
	for name, missed := range map[string]int{"nothing missed": 0, "one change missed": 1} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				writer, follower := followed(w)
				w.memory.Restore(w.memory.Save()) // This ends the subscriptions, and loses no data.
				for range missed {
					w.change(writer, "missed")
				}
				w.runUntil(1300) // No regular heartbeat is due before 1500.
				expect(t, "subscriptions", follower.seen().subscriptions, 2)
				expect(t, "resyncs", follower.seen().resyncs, 1)
			})
		})
	}
}

func TestADeafSubscriptionIsReplaced(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		writer, follower := followed(w)
		follower.inject(func(f *faults) { f.deafSubscriptions = 1 })
		w.runUntil(2450)
		expect(t, "resyncs before 1.5 s of silence", follower.seen().resyncs, 0)
		w.runUntil(2550)
		expect(t, "resyncs after it", follower.seen().resyncs, 1)

		w.runUntil(2700)
		w.change(writer, "heard")
		expect(t, "subscriptions", follower.seen().subscriptions, 2)
		expect(t, "notices", len(follower.seen().notices), 1)
		expect(t, "ready", follower.Ready(), true)
	})
}

func TestANodeThatStaysDeafKeepsResyncing(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		_, follower := followed(w)
		follower.inject(func(f *faults) { f.deafSubscriptions = math.MaxInt })
		for i, at := range []int{2550, 4150, 5750} {
			w.runUntil(at)
			expect(t, "resyncs", follower.seen().resyncs, i+1)
		}
	})
}

func TestTheFirstNoticeMayHaveAnyNumber(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.newNode()
		// The subscription goes deaf while the first heartbeat is on its way.
		time.AfterFunc(time.Millisecond/2, func() {
			n.inject(func(f *faults) { f.deafSubscriptions = 1 })
		})
		n.start()
		expect(t, "resyncs, of which the deafness causes one", n.seen().resyncs, 1)
	})
}
