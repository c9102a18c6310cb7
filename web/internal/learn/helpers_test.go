package learn

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

const bestsGame = "5-0 4-5 0-4 3-0 4-3 0-4 3-0 2-3 0-2 4-0"

// reviewText reviews a pasted game, which must be readable.
func reviewText(t testing.TB, text string) Review {
	t.Helper()
	g, err := ReadText(text, rules.Standard())
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	review := ReviewOf(g.Game)
	review.EndWith(g.Result)
	return review
}

// refusalOf reads a pasted game, which must fail with an E.
func refusalOf[E error](t *testing.T, text string) E {
	t.Helper()
	_, err := ReadText(text, rules.Standard())
	refusal, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("%.200q: got %v, want a %T", text, err, refusal)
	}
	return refusal
}

func after(g rules.Game, m rules.Move) rules.Game {
	next, _ := g.Play(m)
	return next
}

// randomGame plays to the end. A lingering game passes up chances to end,
// which brings out repetition and the move limit.
func randomGame(o rules.Options, rng *rand.Rand, lingering bool) rules.Game {
	g, _ := rules.NewGame(o)
	for g.Outcome() == rules.Ongoing {
		moves := g.AppendLegal(nil)
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		goesOn := slices.IndexFunc(moves, func(m rules.Move) bool { return lingering && after(g, m).Outcome() == rules.Ongoing })
		g = after(g, moves[max(goesOn, 0)])
	}
	return g
}

// referee searches the game without the solver, and remembers what it finds.
type referee map[question]bool

type question struct {
	position rules.Position
	side     rules.Side
	moves    int
}

// forces reports whether side can block its opponent within so many moves.
func (r referee) forces(p rules.Position, side rules.Side, moves int) bool {
	q := question{p, side, moves}
	answer, known := r[q]
	if !known {
		legal := p.AppendLegal(nil)
		answer = (moves > 0 || len(legal) == 0) &&
			someOrAll(p.Turn == side, legal, func(m rules.Move) bool { return r.forces(p.After(m), side, moves-1) })
		r[q] = answer
	}
	return answer
}

// wins plays a real game out, so every rule counts. Repetition can only take
// wins away, so lines that fail without it are cut off.
func (r referee) wins(g rules.Game, side rules.Side) bool {
	if g.Outcome() != rules.Ongoing {
		return g.Outcome() == rules.Blocked && g.Turn() != side
	}
	if o := g.Options(); o.Centre == rules.CentreAlways || g.Ply() >= 4 {
		if plain := r.forces(g.Position(), side, o.MoveLimit-g.Ply()); !plain || o.Repetition == 0 {
			return plain
		}
	}
	return someOrAll(g.Turn() == side, g.AppendLegal(nil), func(m rules.Move) bool { return r.wins(after(g, m), side) })
}

func (r referee) result(g rules.Game, side rules.Side) string {
	switch {
	case r.wins(g, side):
		return "win"
	case r.wins(g, side.Other()):
		return "loss"
	}
	return "draw"
}

func someOrAll(some bool, moves []rules.Move, holds func(rules.Move) bool) bool {
	return slices.ContainsFunc(moves, func(m rules.Move) bool { return holds(m) == some }) == some
}
