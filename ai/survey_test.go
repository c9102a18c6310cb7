package ai

import (
	"testing"

	"github.com/mutorere/mutorere/rules"
)

func TestSolverReproducesTheKnownFigures(t *testing.T) {
	for points, want := range map[int][5]int{
		6:  {268, 24, 12, 232, 1},
		8:  {1180, 208, 128, 844, 5},
		10: {5104, 1280, 840, 2984, 5},
		12: {21840, 6720, 4728, 10392, 9},
	} {
		for _, first := range []rules.Side{rules.White, rules.Black} {
			s := must(Solve(rules.Options{Points: points, First: first, MoveLimit: 10, Repetition: 3}))
			if got := [5]int{len(s.Positions), s.Won, s.Lost, s.Drawn, s.LongestWin}; got != want {
				t.Errorf("%d points: positions, won, lost, drawn, longest = %v, want %v", points, got, want)
			}
			if s.Start != (Value{}) {
				t.Errorf("%d points: the start is %v, want a draw", points, s.Start)
			}
		}
	}
}

func TestEightPointsHaveFortySixBoardsUpToSymmetry(t *testing.T) {
	if got := len(tables[tableKey{8, false}]().graph); got != 46 {
		t.Errorf("%d boards, want 46", got)
	}
}

func TestTheOpeningRuleDrawsOnSmallBoards(t *testing.T) {
	for points, want := range map[int][3]int{6: {36, 12, 220}, 8: {320, 160, 700}} {
		s := must(Solve(rules.Options{Points: points, Centre: rules.CentreOpening, MoveLimit: 50}))
		if got := [3]int{s.Won, s.Lost, s.Drawn}; got != want || s.Start != (Value{}) {
			t.Errorf("%d points: won, lost, drawn = %v with the start %v, want %v and a draw", points, got, s.Start, want)
		}
	}
}

func TestTheOpeningRuleWouldWinForTheFirstPlayerOnLargeBoards(t *testing.T) {
	var value func(p rules.Position, ply int) Value
	value = func(p rules.Position, ply int) Value {
		if p.FreeCentre = ply == rules.OpeningMoves; p.FreeCentre {
			return AnalysePosition(p).Value
		}
		return analyse(p.AppendLegal(nil), func(m rules.Move) Value { return value(p.After(m), ply+1) }).Value
	}
	for _, points := range []int{10, 12} {
		if v := value(start(rules.Options{Points: points, MoveLimit: 50}).Position(), 0); v.Result != Win {
			t.Errorf("%d points: the start is %v, want a win", points, v)
		}
		if _, err := Solve(rules.Options{Points: points, Centre: rules.CentreOpening, MoveLimit: 50}); err == nil {
			t.Errorf("%d points: Solve accepts the opening rule", points)
		}
	}
}

// BenchmarkFirstUse is the most that one choice can cost: a master on a board not yet solved.
func BenchmarkFirstUse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newTable(tableKey{points: 12}).escapes()
	}
}
