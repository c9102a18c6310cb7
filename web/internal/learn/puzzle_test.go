package learn

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

// longerThanAnyWin exceeds the longest forced win on any board, 9 moves.
const longerThanAnyWin = 11

func TestEveryPuzzleIsSoundAndListsEveryAnswer(t *testing.T) {
	r := referee{}
	for s, positions := range shelves() {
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

func TestPuzzlesVaryInBoardColourAndRotation(t *testing.T) {
	for kind, boards := range map[string]int{"win1": 4, "win2": 3, "win3": 3, "winMore": 1, "safe": 4} {
		sizes, turns, answers := map[int]bool{}, map[string]bool{}, map[string]bool{}
		for seed := range 100 {
			p := ask[puzzle](t, fmt.Sprintf("/api/puzzle?kind=%s&seed=%d", kind, seed), "", http.StatusOK)
			sizes[p.Points], turns[p.Turn], answers[p.Answers[0]] = true, true, true
		}
		if len(sizes) != boards || len(turns) != 2 || len(answers) < 10 {
			t.Errorf("%s: boards %v, turns %v, answers %v", kind, sizes, turns, answers)
		}
	}
}

func TestAPuzzleIsFoundAgainByItsSeed(t *testing.T) {
	first := ask[puzzle](t, "/api/puzzle?kind=win2", "", http.StatusOK)
	for _, points := range []string{"", fmt.Sprint(first.Points)} {
		again := ask[puzzle](t, fmt.Sprintf("/api/puzzle?kind=win2&seed=%d&points=%s", first.Seed, points), "", http.StatusOK)
		if !reflect.DeepEqual(first, again) {
			t.Errorf("%+v came back as %+v", first, again)
		}
	}
}

func TestABoardWithNoSuchPuzzlesGivesWayToOneThatHas(t *testing.T) {
	for query, want := range map[string]int{"kind=win3&points=8": 8, "kind=winMore&points=8": 12} {
		if got := ask[puzzle](t, "/api/puzzle?"+query, "", http.StatusOK); got.Points != want {
			t.Errorf("%s: %+v, want %d points", query, got, want)
		}
	}
}
