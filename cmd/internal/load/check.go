package load

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/wire"
)

// checker replays the states that one socket receives.
type checker struct {
	game rules.Game
	last *wire.State
}

// check compares a state with the rules and with the state before it. After an
// error it starts afresh, so that one fault is not blamed on every later state.
func (c *checker) check(state *wire.State) error {
	err := c.advance(state)
	if err == nil {
		err = c.compare(&state.Match)
	}
	if err != nil {
		c.last = nil
		return fmt.Errorf("match %q, version %d: %w", state.Match.ID, state.Match.Version, err)
	}
	c.last = state
	return nil
}

func (c *checker) advance(state *wire.State) (err error) {
	match := &state.Match
	if c.last == nil || c.last.Match.ID != match.ID {
		c.game, err = newGame(match.Rules)
	} else {
		err = follows(c.last, state)
	}
	if err != nil {
		return err
	}
	for _, text := range match.Moves[c.game.Ply():] {
		move, err := rules.ParseMove(text)
		if err == nil {
			c.game, err = c.game.Play(move)
		}
		if err != nil {
			return fmt.Errorf("move %d, %q, is illegal: %w", c.game.Ply()+1, text, err)
		}
	}
	return nil
}

func newGame(r wire.Rules) (rules.Game, error) {
	first, badFirst := rules.ParseSide(r.First)
	centre, badCentre := rules.ParseCentre(r.Centre)
	if err := errors.Join(badFirst, badCentre); err != nil {
		return rules.Game{}, err
	}
	return rules.NewGame(rules.Options{Points: r.Points, First: first, Centre: centre, MoveLimit: r.MoveLimit, Repetition: r.Repetition})
}

// follows holds because nobody in a run takes a move back.
func follows(before, after *wire.State) error {
	was, now := &before.Match, &after.Match
	switch {
	case len(now.Moves) < len(was.Moves) || !slices.Equal(was.Moves, now.Moves[:len(was.Moves)]):
		return errors.New("moves that had been sent were lost")
	case now.Version < was.Version, now.Version == was.Version && len(now.Moves) != len(was.Moves):
		return fmt.Errorf("the version did not rise from %d", was.Version)
	case before.You != after.You:
		return fmt.Errorf("the seat changed from %q to %q", before.You, after.You)
	case was.Rules != now.Rules:
		return errors.New("the rules changed")
	case was.Result != nil && (now.Result == nil || *was.Result != *now.Result):
		return errors.New("the result changed")
	}
	return nil
}

func (c *checker) compare(match *wire.Match) error {
	var legal []rules.Move
	if match.Status == "playing" {
		legal = c.game.AppendLegal(make([]rules.Move, 0, 3))
	}
	missing := func(m rules.Move) bool { return !slices.Contains(match.Legal, m.String()) }
	negative := func(ms *int64) bool { return ms != nil && *ms < 0 }
	switch {
	case match.Board != c.game.Board().String():
		return fmt.Errorf("the board is %q, but the moves give %q", match.Board, c.game.Board())
	case match.Turn != c.game.Turn().String():
		return fmt.Errorf("the turn is %q, but the moves give %q", match.Turn, c.game.Turn())
	case len(legal) != len(match.Legal) || slices.ContainsFunc(legal, missing):
		return fmt.Errorf("the legal moves are %q, but the rules give %q", match.Legal, legal)
	case negative(match.White.ClockMs) || negative(match.Black.ClockMs):
		return errors.New("a clock is negative")
	case (match.Status == "over") != (match.Result != nil):
		return fmt.Errorf("the status is %q with the result %+v", match.Status, match.Result)
	}
	var got, want wire.Result
	if match.Result != nil && slices.Contains([]string{"blocked", "move_limit", "repetition"}, match.Result.Reason) {
		got = *match.Result
	}
	if outcome := c.game.Outcome(); outcome != rules.Ongoing {
		want.Reason = outcome.String()
		if outcome == rules.Blocked {
			want.Winner = c.game.Turn().Other().String()
		}
	}
	if got != want {
		return fmt.Errorf("the result on the board is %+v, but the rules give %+v", got, want)
	}
	return nil
}
