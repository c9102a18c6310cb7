package link_test

import (
	"testing"

	"github.com/mutorere/mutorere/hub/internal/store/storetest"
)

// goBackwards makes the store lose, at 2100 ms, all that happened after 1100 ms.
func (w *world) goBackwards() {
	w.runUntil(1100)
	saved := w.memory.Save()
	w.runUntil(2100)
	w.memory.Restore(saved)
}

func TestNothingWaitsWhileNoDataHasBeenLost(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.runUntil(100)
		expect(t, "lost at", n.LostAt(), 0)
		expect(t, "waited", n.AwaitWriteBacks(), false)
		reread, err := n.ShouldReread()
		expect(t, "reread", reread, false)
		expect(t, "error", err, nil)
		expect(t, "time", w.elapsed(), 102)
	})
}

func TestTheNextBatchRevealsLostData(t *testing.T) {
	for name, lose := range map[string]func(*world){
		"the last second": (*world).goBackwards,
		"everything": func(w *world) {
			w.runUntil(2100)
			w.memory.Restore(storetest.Data{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, w *world) {
				n := w.startNode()
				lose(w)
				n.do(follow("k"))
				lostAt := n.Now()
				expect(t, "lost at", n.LostAt(), lostAt)
				expect(t, "steady since", n.SteadySince(), lostAt)
				expect(t, "resyncs", n.seen().resyncs, 1)

				w.runUntil(10_000)
				expect(t, "lost at, later", n.LostAt(), lostAt)
				expect(t, "ready", n.Ready(), true)
			})
		})
	}
}

func TestLostDataIsRevealedEvenIfThatReplyIsLost(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.goBackwards()
		n.inject(func(f *faults) { f.loseReplies = 1 })
		n.do(follow("k"))
		expect(t, "lost at", n.LostAt(), n.Now())
	})
}

func TestWriteBacksAreAwaitedUntilTwoSecondsAfterTheLoss(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		n := w.startNode()
		w.goBackwards()
		n.do(follow("k"))
		w.runUntil(3000)
		expect(t, "waited", n.AwaitWriteBacks(), true)
		expect(t, "time", w.elapsed(), 4102)
		expect(t, "waited again", n.AwaitWriteBacks(), false)
	})
}

func TestShouldRereadFindsALossAndWaitsForWriteBacks(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		reader := w.startNode()
		w.goBackwards()
		reread, err := reader.ShouldReread()
		expect(t, "reread", reread, true)
		expect(t, "error", err, nil)
		expect(t, "time", w.elapsed(), 4102)
		reread, _ = reader.ShouldReread()
		expect(t, "reread again", reread, false)
	})
}

func TestLostHeartbeatsMakeNoNodeOlderOrDead(t *testing.T) {
	simulate(t, func(t *testing.T, w *world) {
		other, observer := w.startNode(), w.startNode()
		w.runUntil(1100)
		saved := w.memory.Save()
		w.runUntil(20_100)
		last := w.lastHeartbeat(other)
		other.setRoute(refusing)
		w.runUntil(23_100)
		w.memory.Restore(saved)

		w.runUntil(26_900)
		expect(t, "heard", observer.Heard(other.Node, 0), last)
		expectDead(t, observer, other, false)
		w.runUntil(27_600)
		expect(t, "dead 4 s after the loss", observer.Dead(other.Node, 0), true)
	})
}
