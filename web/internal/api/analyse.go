package api

import (
	"net/http"

	"github.com/mutorere/mutorere/rules"
)

// analyse does work on a game within the address's allowance of processor time. A game
// with repetition costs far more than others, so it cannot spend what they need.
func analyse[T any](a *API, r *http.Request, game rules.Game, work func(rules.Game) T) (T, error) {
	kind := r.Pattern
	if game.Options().Repetition > 0 {
		kind += " with repetition"
	}
	var result T
	err := a.config.Limits.Client(r).Analyse(r.Context(), kind, func() { result = work(game) })
	return result, err
}
