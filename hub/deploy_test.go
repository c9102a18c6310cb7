package hub

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/store/storetest"
	"github.com/mutorere/mutorere/match"
)

func TestAMatchHasNoTailWhileANodeOfTheFirstReleaseIsAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory, d := storetest.NewMemory(), newDice(1)
		white := startNode(t, memory, Config{}, d, func(*store.Batch) {}).connect("ann")
		black := startNode(t, memory, Config{}, d, func(*store.Batch) {}).connect("bob")
		id := begin(t, white, black, match.Clock{Initial: 60_000, Increment: 5000})
		expectFormat := func(when string, want byte) {
			t.Helper()
			if got := memory.Save().Records["m:"+id].Value[0]; got != want {
				t.Fatalf("%s, the match is stored in format %d", when, got)
			}
		}
		must(t, white.move())
		expectFormat("among new nodes", 2)

		_, err := memory.Commit(t.Context(), &store.Batch{Node: "older", Number: 1, Beat: []byte("0 0 0")})
		must(t, err)
		pass(time.Second)
		expectFormat("once an older node has joined", 1)
		must(t, black.move())
		expectFormat("after a move beside an older node", 1)

		pass(5 * time.Second)
		before := white.latest().match.Seats
		must(t, white.move())
		expectFormat("once the older node is dead", 2)

		// The other node has only the stored history to go by.
		for i, verb := range []match.Verb{match.MakeOffer, match.Accept} {
			pass(time.Second)
			v := []visitor{white, black}[i]
			v.Submit(time.Now(), "", match.Command{Verb: verb, Offer: match.Takeback}, func(_ bool, err error) {
				if err != nil {
					t.Error(err)
				}
			})
			v.Wait()
		}
		if after := black.latest().match.Seats; after != before {
			t.Errorf("after a takeback the seats are %+v, want %+v", after, before)
		}
	})
}
