package learn

import (
	"errors"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// Position is what a position and each of its moves are worth to the side to move.
type Position struct {
	Board string `json:"board"`
	Turn  string `json:"turn"`
	worth
	Moves []positionMove `json:"moves"`
	// Stuck says why each other piece of the side to move cannot.
	Stuck []stuckMove `json:"stuck"`
}

type positionMove struct {
	Move string `json:"move"`
	worth
	Board string `json:"board"`
}

type stuckMove struct {
	Move   string `json:"move"`
	Reason string `json:"reason"`
}

// Explore leaves out the move limit and repetition, which a position alone does not have.
func Explore(p rules.Position) Position {
	analysis := ai.AnalysePosition(p)
	answer := Position{
		Board: p.Board.String(), Turn: p.Turn.String(), worth: worthOf(analysis.Value),
		Moves: []positionMove{}, Stuck: stuckMoves(p),
	}
	for _, m := range analysis.Moves {
		answer.Moves = append(answer.Moves, positionMove{m.Move.String(), worthOf(m.Value), p.After(m.Move).Board.String()})
	}
	return answer
}

func stuckMoves(p rules.Position) []stuckMove {
	stuck := []stuckMove{}
	for from := range uint8(p.Board.Points() + 1) {
		m := rules.Move{From: from, To: p.Board.Empty()}
		if reason, illegal := errors.AsType[rules.Illegal](p.Check(m)); illegal && reason != rules.NotYourPiece {
			stuck = append(stuck, stuckMove{m.String(), string(reason)})
		}
	}
	return stuck
}
