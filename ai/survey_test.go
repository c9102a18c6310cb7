package ai

import (
	"testing"

	"github.com/mutorere/mutorere/rules"
)

func survey(t testing.TB, o rules.Options) Survey {
	t.Helper()
	s, err := Solve(o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSolverReproducesTheKnownFigures(t *testing.T) {
	for points, want := range map[int][5]int{
		6:  {268, 24, 12, 232, 1},
		8:  {1180, 208, 128, 844, 5},
		10: {5104, 1280, 840, 2984, 5},
		12: {21840, 6720, 4728, 10392, 9},
	} {
		for _, first := range []rules.Side{rules.White, rules.Black} {
			s := survey(t, rules.Options{Points: points, First: first, MoveLimit: 10, Repetition: 3})
			if got := [5]int{len(s.Positions), s.Won, s.Lost, s.Drawn, s.LongestWin}; got != want {
				t.Errorf("%d points: positions, won, lost, drawn, longest = %v, want %v", points, got, want)
			}
			if s.Start != (Value{}) {
				t.Errorf("%d points: the start is %v, want a draw", points, s.Start)
			}
		}
	}
}
