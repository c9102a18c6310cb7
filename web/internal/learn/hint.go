package learn

import (
	"encoding/json"
	"net/http"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/web/internal/options"
)

type hint struct {
	worth
	Best []string `json:"best"`
}

func postHint(r *http.Request) (any, *refusal) {
	var request struct {
		Rules json.RawMessage `json:"rules"`
		Moves []string        `json:"moves"`
	}
	if refused := decode(r, &request, `{"moves":["4-0","5-4"]}`); refused != nil {
		return nil, refused
	}
	o, err := options.Parse(request.Rules)
	if err != nil {
		return nil, badRules(err)
	}
	g, refused := replayList(o, request.Moves)
	if refused != nil {
		return nil, refused
	}
	a := ai.Analyse(g)
	return hint{worthOf(a.Value), notation(a.Best())}, nil
}
