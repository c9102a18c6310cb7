package learn

import (
	"math/rand/v2"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/wire"
)

// A sample is long enough to show how the pieces move, and short enough to watch whole.
const (
	minSampleMoves = 12
	maxSampleMoves = 30
)

// Sample is a game under the standard rules that the solver played against itself.
// Its fields are named as a match's are.
type Sample struct {
	Board  string       `json:"board"`
	Moves  []string     `json:"moves"`
	Result *wire.Result `json:"result"`
}

// SampleGame returns a game that ends in a block. Perfect play never does, so one
// side plays at the weakest level.
func SampleGame(seed uint64) Sample {
	rng := rand.New(rand.NewPCG(seed, 0))
	for {
		levels := [2]ai.Level{ai.Master, ai.Master}
		levels[rng.IntN(len(levels))] = ai.Easy
		g, _ := rules.NewGame(rules.Standard()) // The standard rules are valid.
		var moves []rules.Move
		for g.Outcome() == rules.Ongoing && g.Ply() < maxSampleMoves {
			move := ai.Choose(g, levels[g.Turn()], rng)
			moves = append(moves, move)
			g, _ = g.Play(move) // The AI's moves are legal.
		}
		if g.Outcome() == rules.Blocked && g.Ply() >= minSampleMoves {
			return Sample{Board: g.Board().String(), Moves: notation(moves), Result: resultOf(g)}
		}
	}
}
