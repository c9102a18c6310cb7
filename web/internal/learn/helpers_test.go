package learn

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/options"
	"github.com/mutorere/mutorere/web/wire"
)

const bestsGame = "5-0 4-5 0-4 3-0 4-3 0-4 3-0 2-3 0-2 4-0"

var (
	standard    = options.Wire(rules.Standard())
	openingRule = wire.Rules{Points: 8, First: "black", Centre: "opening", MoveLimit: 50}

	stored = map[string]wire.Match{
		"best":     {Status: "over", Rules: openingRule, Moves: strings.Fields(bestsGame), AIPlies: []int{7, 9}, Result: &wire.Result{Winner: "white", Reason: "blocked"}},
		"resigned": {Status: "over", Rules: standard, Moves: []string{"4-0"}, Result: &wire.Result{Winner: "black", Reason: "resigned"}},
		"aborted":  {Status: "over", Rules: standard, Result: &wire.Result{Reason: "aborted"}},
		"playing":  {Status: "playing", Rules: standard},
		"damaged":  {Status: "over", Rules: standard, Moves: []string{"2-0"}},
	}

	handler = Handler(func(_ context.Context, id string) (wire.Match, error) {
		if id == "outage" {
			return wire.Match{}, errors.New("the store did not answer")
		}
		if m, ok := stored[id]; ok {
			return m, nil
		}
		return wire.Match{}, &wire.Error{Code: wire.CodeNotFound, Message: "No such match."}
	})
)

// send makes a request: a POST if it has a body.
func send(target, body string) *httptest.ResponseRecorder {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest(method, target, strings.NewReader(body)))
	return w
}

func ask[T any](t testing.TB, target, body string, status int) (answer T) {
	t.Helper()
	w := send(target, body)
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || w.Code != status {
		t.Fatalf("%s %.200s: %d %s (%v), want status %d", target, body, w.Code, w.Body, err, status)
	}
	return answer
}

func pasted(text string) string {
	body, _ := json.Marshal(map[string]string{"text": text})
	return string(body)
}

func after(g rules.Game, m rules.Move) rules.Game {
	next, _ := g.Play(m)
	return next
}

// randomGame plays to the end. A lingering game passes up chances to end,
// which brings out repetition and the move limit.
func randomGame(o rules.Options, rng *rand.Rand, lingering bool) rules.Game {
	g, _ := rules.NewGame(o)
	for g.Outcome() == rules.Ongoing {
		moves := g.AppendLegal(nil)
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		goesOn := slices.IndexFunc(moves, func(m rules.Move) bool { return lingering && after(g, m).Outcome() == rules.Ongoing })
		g = after(g, moves[max(goesOn, 0)])
	}
	return g
}

// referee searches the game without the solver, and remembers what it finds.
type referee map[question]bool

type question struct {
	position rules.Position
	side     rules.Side
	moves    int
}

// forces reports whether side can block its opponent within so many moves.
func (r referee) forces(p rules.Position, side rules.Side, moves int) bool {
	q := question{p, side, moves}
	answer, known := r[q]
	if !known {
		legal := p.AppendLegal(nil)
		answer = (moves > 0 || len(legal) == 0) &&
			someOrAll(p.Turn == side, legal, func(m rules.Move) bool { return r.forces(p.After(m), side, moves-1) })
		r[q] = answer
	}
	return answer
}

// wins plays a real game out, so every rule counts. Repetition can only take
// wins away, so lines that fail without it are cut off.
func (r referee) wins(g rules.Game, side rules.Side) bool {
	if g.Outcome() != rules.Ongoing {
		return g.Outcome() == rules.Blocked && g.Turn() != side
	}
	if o := g.Options(); o.Centre == rules.CentreAlways || g.Ply() >= 4 {
		if plain := r.forces(g.Position(), side, o.MoveLimit-g.Ply()); !plain || o.Repetition == 0 {
			return plain
		}
	}
	return someOrAll(g.Turn() == side, g.AppendLegal(nil), func(m rules.Move) bool { return r.wins(after(g, m), side) })
}

func (r referee) result(g rules.Game, side rules.Side) string {
	switch {
	case r.wins(g, side):
		return "win"
	case r.wins(g, side.Other()):
		return "loss"
	}
	return "draw"
}

func someOrAll(some bool, moves []rules.Move, holds func(rules.Move) bool) bool {
	return slices.ContainsFunc(moves, func(m rules.Move) bool { return holds(m) == some }) == some
}
