package learn

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/options"
	"github.com/mutorere/mutorere/web/wire"
)

type review struct {
	Rules  wire.Rules     `json:"rules"`
	Start  string         `json:"start"`
	Moves  []reviewedMove `json:"moves"`
	Result *wire.Result   `json:"result,omitempty"`
	Text   string         `json:"text"`
}

type reviewedMove struct {
	Move  string `json:"move"`
	Side  string `json:"side"`
	Board string `json:"board"`
	// Before and After are the mover's results with perfect play.
	Before  string `json:"before"`
	After   string `json:"after"`
	Blunder bool   `json:"blunder"`
	// Better holds, on a blunder, the moves that kept Before.
	Better  []string `json:"better"`
	StandIn bool     `json:"standIn"`
}

type loader func(ctx context.Context, id string) (wire.Match, error)

func (load loader) getReview(r *http.Request) (any, *refusal) {
	m, err := load(r.Context(), r.PathValue("id"))
	if e, ok := errors.AsType[*wire.Error](err); ok && e.Code == wire.CodeNotFound {
		return nil, refuse(http.StatusNotFound, e.Code, e.Message)
	}
	if err != nil {
		return nil, refuse(http.StatusServiceUnavailable, wire.CodeUnavailable, "The match could not be loaded. Try again in a moment.")
	}
	if m.Status != "over" {
		return nil, refuse(http.StatusConflict, wire.CodeNotAllowed, "A match can be reviewed once it is over.")
	}
	g, ok := gameOf(m)
	if !ok {
		return nil, refuse(http.StatusInternalServerError, wire.CodeUnavailable, "The stored match could not be replayed.")
	}
	answer := reviewOf(g)
	answer.Result = m.Result
	for _, ply := range m.AIPlies {
		if ply >= 0 && ply < len(answer.Moves) {
			answer.Moves[ply].StandIn = true
		}
	}
	return answer, nil
}

func gameOf(m wire.Match) (rules.Game, bool) {
	raw, _ := json.Marshal(m.Rules) // numbers and strings always encode
	o, err := options.Parse(raw)
	if err != nil {
		return rules.Game{}, false
	}
	g, refused := replayList(o, m.Moves)
	return g, refused == nil
}

func postReview(r *http.Request) (any, *refusal) {
	var request struct {
		Rules json.RawMessage `json:"rules"`
		Text  string          `json:"text"`
	}
	if refused := decode(r, &request, `{"text":"1. 4-0 5-4"}`); refused != nil {
		return nil, refused
	}
	o, err := options.Parse(request.Rules)
	if err != nil {
		return nil, badRules(err)
	}
	g, refused := readText(request.Text, o)
	if refused != nil {
		return nil, refused
	}
	return reviewOf(g), nil
}

func reviewOf(end rules.Game) review {
	answer := review{Rules: options.Wire(end.Options()), Moves: make([]reviewedMove, end.Ply()), Result: resultOf(end), Text: writeText(end)}
	g, after := end, ai.Analyse(end)
	for ply := end.Ply() - 1; ply >= 0; ply-- {
		board := g.Board()
		g = g.Undo(1)
		before := ai.Analyse(g)
		kept := -after.Result // the opponent's result, from the mover's side
		m := reviewedMove{
			Move: end.Move(ply).String(), Side: g.Turn().String(), Board: board.String(),
			Before: before.Result.String(), After: kept.String(), Blunder: kept < before.Result, Better: []string{},
		}
		if m.Blunder {
			m.Better = notation(before.Holding())
		}
		answer.Moves[ply], after = m, before
	}
	answer.Start = g.Board().String()
	return answer
}

func resultOf(g rules.Game) *wire.Result {
	switch g.Outcome() {
	case rules.Ongoing:
		return nil
	case rules.Blocked:
		return &wire.Result{Winner: g.Turn().Other().String(), Reason: g.Outcome().String()}
	}
	return &wire.Result{Reason: g.Outcome().String()}
}
