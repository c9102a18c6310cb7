package rules_test

import (
	"testing"

	"github.com/mutorere/mutorere/rules"
)

func start(t testing.TB, o rules.Options) rules.Game {
	t.Helper()
	g, err := rules.NewGame(o)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func lines(g rules.Game, length int) int {
	if length == 0 {
		return 1
	}
	count := 0
	for _, m := range g.AppendLegal(nil) {
		next, _ := g.Play(m)
		count += lines(next, length-1)
	}
	return count
}

func TestLinesOfPlayMatchTheKnownCounts(t *testing.T) {
	for points, want := range map[int][2]int{6: {120, 21672}, 8: {128, 38820}, 10: {136, 44662}, 12: {136, 45028}} {
		g := start(t, rules.Options{Points: points, MoveLimit: 50})
		if got := [2]int{lines(g, 10), lines(g, 20)}; got != want {
			t.Errorf("%d points: lines of 10 and 20 moves = %v, want %v", points, got, want)
		}
	}
	if got := lines(start(t, rules.Options{Points: 8, Centre: rules.CentreOpening, MoveLimit: 50}), 10); got != 144 {
		t.Errorf("opening rule: %d lines of 10 moves, want 144", got)
	}
}
