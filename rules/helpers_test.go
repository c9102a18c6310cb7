package rules_test

import (
	"strings"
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

func move(t testing.TB, text string) rules.Move {
	t.Helper()
	m, err := rules.ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func played(t testing.TB, o rules.Options, moves string) rules.Game {
	t.Helper()
	g := start(t, o)
	for _, text := range strings.Fields(moves) {
		var err error
		if g, err = g.Play(move(t, text)); err != nil {
			t.Fatalf("move %d, %s: %v", g.Ply()+1, text, err)
		}
	}
	return g
}

// find returns a game that goes on from g and ends as wanted, at the given ply.
func find(g rules.Game, ply int, want rules.Outcome) (rules.Game, bool) {
	type stop struct {
		rules.Position
		ply int
	}
	seen := map[stop]bool{}
	for queue := []rules.Game{g}; len(queue) > 0; queue = queue[1:] {
		if queue[0].Ply() == ply && queue[0].Outcome() == want {
			return queue[0], true
		}
		for _, m := range queue[0].AppendLegal(nil) {
			next, _ := queue[0].Play(m)
			if at := (stop{next.Position(), next.Ply()}); !seen[at] {
				seen[at], queue = true, append(queue, next)
			}
		}
	}
	return g, false
}
