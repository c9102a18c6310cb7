package learn

import (
	"slices"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

// longerThanAnyWin exceeds the longest forced win on any board, 9 moves.
const longerThanAnyWin = 11

func TestEveryPuzzleIsSoundAndListsEveryAnswer(t *testing.T) {
	r := referee{}
	for s, positions := range allPuzzles() {
		for _, p := range positions {
			got := newPuzzle(s.kind, 0, p)
			legal, moves := p.AppendLegal(nil), 2*got.WinIn-1
			right := slices.DeleteFunc(slices.Clone(legal), func(m rules.Move) bool {
				if s.kind == kindSafe {
					return r.forces(p.After(m), p.Turn.Other(), longerThanAnyWin)
				}
				return !r.forces(p.After(m), p.Turn, longerThanAnyWin)
			})
			sound := len(right) == 1 && got.WinIn == 0 && !r.forces(p, p.Turn, longerThanAnyWin)
			if s.kind != kindSafe {
				sound = s.kind == winKinds[min(got.WinIn, 4)-1] && !r.forces(p, p.Turn, max(moves-2, 0)) &&
					someOrAll(false, right, func(m rules.Move) bool { return r.forces(p.After(m), p.Turn, moves-1) })
			}
			if !sound || got.Points != s.points || len(right) == len(legal) || !slices.Equal(got.Answers, notation(right)) {
				t.Fatalf("%+v: the right moves are %v of %v", got, right, legal)
			}
		}
	}
}
