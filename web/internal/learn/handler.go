// Package learn serves the routes that teach the game: the explorer, review,
// hints and puzzles.
package learn

import (
	"context"
	"net/http"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/reply"
	"github.com/mutorere/mutorere/web/wire"
)

// maxBody leaves room for the longest game with a remark on every move.
const maxBody = 32 << 10

// Handler serves /api/position, /api/puzzle, /api/hint, /api/review and
// /api/matches/{id}/review. load fetches a match by its id as typed, and fails
// with a *wire.Error whose code is not_found or unavailable.
func Handler(load func(ctx context.Context, id string) (wire.Match, error)) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /api/position", route(getPosition))
	mux.Handle("GET /api/puzzle", route(getPuzzle))
	mux.Handle("POST /api/hint", route(postHint))
	mux.Handle("POST /api/review", route(postReview))
	mux.Handle("GET /api/matches/{id}/review", route(loader(load).getReview))
	return mux
}

// route answers in JSON, refusals included.
type route func(*http.Request) (any, *refusal)

func (rt route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	if answer, refused := rt(r); refused != nil {
		reply.JSON(w, refused.status, refused)
	} else {
		reply.JSON(w, http.StatusOK, answer)
	}
}

// worth is a value as it is sent.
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

// notation is never nil, so that no moves are sent as [].
func notation(moves []rules.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return texts
}
