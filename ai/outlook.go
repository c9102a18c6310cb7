package ai

import (
	"slices"

	"github.com/mutorere/mutorere/rules"
)

// Outlook is how a game stands and how it came to, without naming a good move.
// It counts the opening rule and the move limit. It leaves out repetition, which
// would need a search for each ply.
type Outlook struct {
	// Value is for the side to move.
	Value
	// Safe counts the legal moves that keep the Result.
	Safe int
	// Slips lists, in order, the index of each move that lowered its mover's Result.
	Slips []int
}

// OutlookOf returns a game's outlook. It costs one look in a table for each ply.
func OutlookOf(g rules.Game) Outlook {
	o := Outlook{Value: evaluateWithoutRepetition(g)}
	for _, m := range g.AppendLegal(nil) {
		if -evaluateWithoutRepetition(play(g, m)).Result == o.Result {
			o.Safe++
		}
	}
	after := o.Result
	for g.Ply() > 0 {
		g = g.Undo(1)
		before := evaluateWithoutRepetition(g).Result
		// The result after a move is the opponent's.
		if -after < before {
			o.Slips = append(o.Slips, g.Ply())
		}
		after = before
	}
	slices.Reverse(o.Slips)
	return o
}

func evaluateWithoutRepetition(g rules.Game) Value {
	if inOpening(g) {
		after := func(m rules.Move) Value { return evaluateWithoutRepetition(play(g, m)) }
		return analyse(g.AppendLegal(nil), after).Value
	}
	p := g.Position()
	return tableFor(p).value(p).within(movesLeft(g))
}
