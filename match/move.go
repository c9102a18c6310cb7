package match

import (
	"errors"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

func (m *Match) move(side rules.Side, c *Command, env *Env) error {
	ply := m.Game.Ply()
	switch {
	case 0 <= c.Ply && c.Ply < ply && m.Game.Move(c.Ply) == c.Move:
		return nil // a resend
	case m.Status != Playing:
		return errNotPlaying
	case c.Ply != ply:
		return errStalePly
	case side != m.Game.Turn():
		return errNotYourTurn
	}
	game, err := m.Game.Play(c.Move)
	if err != nil {
		reason, _ := errors.AsType[rules.Illegal](err)
		return Refusal{Code: "illegal_move", Reason: string(reason), Message: err.Error()}
	}
	if m.timed() {
		m.refundLag(env.Lag)
		if m.Spent >= m.mover().Clock {
			m.end(win(side.Other(), Timeout))
			return nil
		}
	}
	m.play(game)
	return nil
}

func (m *Match) moveAI(env *Env) {
	seat := m.mover()
	game, err := m.Game.Play(ai.Choose(m.Game, seat.AI, env.Rand))
	if err != nil {
		panic("match: the AI chose an illegal move: " + err.Error())
	}
	if seat.human() {
		seat.AIMoves++
		m.StandIn = m.StandIn.with(m.Game.Ply())
	}
	// The AI never thinks for longer than it has; only a busy node makes it late.
	m.Spent = max(0, min(m.Spent, seat.Clock-1))
	m.play(game)
}

// play ends the turn with the game as it is after the move.
func (m *Match) play(game rules.Game) {
	side, timed := m.Game.Turn(), m.timed()
	m.stopClock()
	if timed {
		m.Seats[side].Clock += m.Clock.Increment
	}
	m.Game, m.MovedAt, m.Offer = game, m.At, Offer{}
	m.Actions++
	switch game.Outcome() {
	case rules.Blocked:
		m.end(win(side, Blocked))
	case rules.MoveLimit:
		m.end(Result{Reason: MoveLimit})
	case rules.Repetition:
		m.end(Result{Reason: Repetition})
	case rules.Ongoing:
	}
}

func (m *Match) resign(side rules.Side) error {
	if m.Status != Playing {
		return errNotPlaying
	}
	m.end(win(side.Other(), Resigned))
	return nil
}
