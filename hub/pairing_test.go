package hub

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store/storetest"
	"github.com/mutorere/mutorere/match"
)

// pairStrangers has two visitors seek, and returns the id of their match.
func pairStrangers(t *testing.T, a, b visitor) string {
	t.Helper()
	must(t, a.Seek("a", simRules, simClock))
	must(t, b.Seek("b", simRules, simClock))
	pass(100 * time.Millisecond)
	if m := a.latest().match; m.Status != match.Playing || m.ID != b.latest().match.ID {
		t.Fatalf("they were not paired: %+v", m)
	}
	return a.latest().match.ID
}

func TestASocketThatIsHeardFromAgainDoesNotSeatItsPlayerTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory, dice := storetest.NewMemory(), newDice(1)
		config := simConfig
		config.FirstMoveWithin = time.Hour
		steady, cutOff := startNode(t, memory, config, dice, nil), startNode(t, memory, config, dice, nil)
		opponent := steady.connect("opponent")
		pairStrangers(t, cutOff.connect("player"), opponent)
		side := 0
		if opponent.latest().seats[0] {
			side = 1
		}

		// The test's sink is asked to close, but stays. So the node still holds the seat.
		cutOff.wire.cut.Store(true)
		pass(12 * time.Second)
		pairStrangers(t, steady.connect("player"), steady.connect("stranger"))
		cutOff.wire.cut.Store(false)
		pass(8 * time.Second)

		if seat := opponent.latest().match.Seats[side]; seat.AI == 0 || !seat.Left {
			t.Errorf("the stand-in did not keep the seat: %+v", seat)
		}
	})
}
