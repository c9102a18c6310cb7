package api

import (
	"math/rand/v2"
	"net/http"

	"github.com/mutorere/mutorere/web/internal/learn"
)

func (a *API) getReplays(w http.ResponseWriter, _ *http.Request) error {
	return a.replyWithList(w, "replays", a.service.Replays)
}

func getSample(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, learn.SampleGame(rand.Uint64()))
}
