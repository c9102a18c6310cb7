package learn

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

type position struct {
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

func getPosition(r *http.Request) (any, *refusal) {
	p, refused := parsePosition(r.URL.Query())
	if refused != nil {
		return nil, refused
	}
	a := ai.AnalysePosition(p)
	answer := position{p.Board.String(), p.Turn.String(), worthOf(a.Value), []positionMove{}, stuckMoves(p)}
	for _, m := range a.Moves {
		answer.Moves = append(answer.Moves, positionMove{m.Move.String(), worthOf(m.Value), p.After(m.Move).Board.String()})
	}
	return answer, nil
}

func parsePosition(query url.Values) (p rules.Position, _ *refusal) {
	var err error
	if p.Board, err = rules.ParseBoard(query.Get("board")); err != nil {
		return p, badMessage("board: %v", err)
	}
	if p.Turn, err = rules.ParseSide(query.Get("turn")); err != nil {
		return p, badMessage("turn: %v", err)
	}
	o := rules.Standard()
	o.Points = p.Board.Points()
	if centre := query.Get("centre"); centre != "" {
		o.Centre, err = rules.ParseCentre(centre)
	}
	if err = errors.Join(err, o.Validate()); err != nil {
		return p, badRules(err)
	}
	p.FreeCentre = o.Centre == rules.CentreOpening
	return p, nil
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
