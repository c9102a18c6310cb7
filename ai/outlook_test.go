package ai_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// plainSearch is minimax to the move limit. It uses nothing of the solver, and
// knows nothing of repetition.
type plainSearch struct {
	options rules.Options
	known   map[positionAtPly]int
}

type positionAtPly struct {
	position rules.Position
	ply      int
}

// horizon lies beyond every move limit.
const horizon = 1000

// score is 0 for a draw. Otherwise it is horizon less the ply of the block, and is
// negative if the side to move is the one blocked.
func (s plainSearch) score(p rules.Position, ply int) int {
	p.FreeCentre = s.options.Centre == rules.CentreOpening && ply >= rules.OpeningMoves
	if score, ok := s.known[positionAtPly{p, ply}]; ok {
		return score
	}
	legal := p.AppendLegal(nil)
	if len(legal) > 0 && ply == s.options.MoveLimit {
		return 0
	}
	best := ply - horizon
	for _, m := range legal {
		best = max(best, -s.score(p.After(m), ply+1))
	}
	s.known[positionAtPly{p, ply}] = best
	return best
}

func (s plainSearch) result(p rules.Position, ply int) ai.Result {
	return ai.Result(max(-1, min(1, s.score(p, ply))))
}

func TestTheOutlookAgreesWithAPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 0))
	seen := map[ai.Result]int{}
	for _, o := range []rules.Options{
		{Points: 8, MoveLimit: 50},
		{Points: 8, MoveLimit: 11, Repetition: 3},
		{Points: 8, MoveLimit: 30, Centre: rules.CentreOpening, First: rules.Black, Repetition: 3},
		{Points: 6, MoveLimit: 10, Centre: rules.CentreOpening},
		{Points: 10, MoveLimit: 24},
		{Points: 12, MoveLimit: 14},
	} {
		search := plainSearch{o, map[positionAtPly]int{}}
		for range 60 {
			g, err := rules.NewGame(o)
			if err != nil {
				t.Fatal(err)
			}
			var slips []int
			for g.Outcome() == rules.Ongoing {
				p, ply, legal := g.Position(), g.Ply(), g.AppendLegal(nil)
				want := ai.Outlook{Value: ai.Value{Result: search.result(p, ply)}, Slips: slips}
				if score := search.score(p, ply); score != 0 {
					want.Distance = horizon - max(score, -score) - ply
				}
				keeps := func(m rules.Move) bool { return -search.result(p.After(m), ply+1) == want.Result }
				for _, m := range legal {
					if keeps(m) {
						want.Safe++
					}
				}
				if got := ai.OutlookOf(g); !reflect.DeepEqual(got, want) {
					t.Fatalf("%+v, %s at ply %d: got %#v, want %#v", o, g.Board(), ply, got, want)
				}
				seen[want.Result]++

				m := legal[rng.IntN(len(legal))]
				if !keeps(m) {
					slips = append(slips, ply)
				}
				g, _ = g.Play(m)
			}
		}
	}
	if min(seen[ai.Win], seen[ai.Draw], seen[ai.Loss]) < 50 {
		t.Errorf("the games met too few positions of some result: %v", seen)
	}
}
