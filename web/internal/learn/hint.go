package learn

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// Hint is what a game is worth to the side to move, and that side's best moves.
type Hint struct {
	worth
	Best []string `json:"best"`
}

// HintFor counts all of the game's rules, the move limit and repetition included.
func HintFor(g rules.Game) Hint {
	analysis := ai.Analyse(g)
	return Hint{worthOf(analysis.Value), notation(analysis.Best())}
}
