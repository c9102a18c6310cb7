package matchhub

import (
	"errors"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// A player arrives when a live match against another person starts for them, and
// when they come back to their seat in one. That ends their seek, in the same swap.

// admitArrivals adds to a swap the end of the arriving players' seeks. If one of
// them may not sit down, it refuses their join, or else changes next to do without them.
func (h *Hub) admitArrivals(op *store.Op, old, next *record.Match, env match.Env) error {
	before := *op
	for side := range next.Seats {
		if !arrives(old, next, side) {
			continue
		}
		player := next.Seats[side].Player
		err := h.admit(op, player.ID, old, next)
		// A player also arrives without a join: when their opponent's join starts a
		// rematch, or when their node is heard from again.
		if errors.Is(err, refusal.InMatch) && player.ID != h.joining {
			if err := h.turnAway(player, old, next, env); err != nil {
				return err
			}
			*op = before // the match may no longer start, so the opponent is looked at afresh
			return h.admitArrivals(op, old, next, env)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// arrives reports whether a change brings a side's player to the board, against
// another person.
func arrives(old, next *record.Match, side int) bool {
	wasThere := old.Status == match.Playing && old.Seats[side].Connected
	isThere := next.Status == match.Playing && next.Seats[side].Connected
	if wasThere || !isThere || next.Slow {
		return false
	}
	opponent := next.Seats[1-side].Player.ID
	return opponent != "" && opponent != next.Seats[side].Player.ID
}

func (h *Hub) admit(op *store.Op, player string, old, next *record.Match) error {
	if next.Policy().Paired && !old.Occupies(player) {
		return h.hubs.config.ClaimPlayer(op, player, next)
	}
	err := h.hubs.config.EndSeek(op, player)
	// A pairing that came first is about to take the player's socket away from this
	// match. So a join waits for that, and the match does not begin only to lose them.
	mayWait := h.joining != "" && !next.Policy().Paired
	if errors.Is(err, refusal.JustPaired) && !mayWait {
		return nil
	}
	return err
}

// turnAway undoes the arrival of a player who is busy in another paired match. A
// match that was about to start is aborted, and a running one keeps its stand-in.
func (h *Hub) turnAway(player match.Player, old, next *record.Match, env match.Env) (err error) {
	c := match.Command{Verb: match.Leave, Player: player}
	if old.Status == match.Waiting {
		c = match.Command{Verb: match.Abort}
	}
	next.Match, err = next.Apply(c, env)
	if err != nil {
		return err
	}
	h.updatePresence(next, env)
	return nil
}
