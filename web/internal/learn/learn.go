// Package learn explains the game: what a position is worth, the best move, where
// a game was won and lost, and puzzles. It also reads games as people write them.
// Its answers have the JSON shapes of docs/http.md, and each of its errors is or
// wraps a match.Refusal. Every function is safe for concurrent use.
package learn

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// worth is an ai.Value as clients read it. A draw has no distance.
type worth struct {
	Value    string `json:"value"`
	Distance *int   `json:"distance"`
}

func worthOf(v ai.Value) worth {
	if v.Result == ai.Draw {
		return worth{Value: v.Result.String()}
	}
	return worth{v.Result.String(), &v.Distance}
}

// notation writes moves as text. It never returns nil, which JSON would show as null.
func notation(moves []rules.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return texts
}
