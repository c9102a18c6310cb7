package match

import (
	"math/rand/v2"

	"github.com/mutorere/mutorere/rules"
)

// Verb names what a Command does.
type Verb uint8

// The verbs. Those from Join on are a player's.
const (
	// Tick carries out the first timed event that is due, if any.
	Tick Verb = iota
	// Presence sets which seats have a connection.
	Presence
	// Abort ends an unfinished match with no result.
	Abort
	Join
	Move
	Resign
	Leave
	Claim
	MakeOffer
	Accept
	Decline
)

// Command is one thing that happens to a match.
type Command struct {
	Verb   Verb
	Player Player

	// Ply and Move belong to Move.
	Ply  int
	Move rules.Move

	// Offer belongs to MakeOffer and Accept, as does NextID: the id that a
	// rematch would get.
	Offer  OfferKind
	NextID string
	// Waiter makes a player who has both seats act as the side not to move.
	Waiter bool

	// Connected and Excused belong to Presence. Excused marks the seats whose
	// connection, if it has gone, was broken by the service.
	Connected, Excused [2]bool
}

// Timing holds the operator's time limits.
type Timing struct {
	TakeoverAfter, FirstMoveWithin, AbandonAfter, AIDelay Millis
}

// Env is what a match needs to know of the world.
type Env struct {
	Timing
	Now Millis
	// Rand serves the AI.
	Rand *rand.Rand
	// Lag is the measured round trip to the side to move.
	Lag Millis
	// Unheard is the latest stretch of time in which the side to move may have
	// moved on another node without word arriving. It cannot lose on time in it.
	Unheard Millis
	// The time from OutageFrom to OutageTo is charged to nobody.
	OutageFrom, OutageTo Millis
	// UpSince is when the service is known to have been reachable from.
	UpSince Millis
}

// Apply returns the match after the command. When the command is refused or
// changes nothing, the result equals m.
func (m Match) Apply(c Command, env Env) (Match, error) {
	next := m
	credited := next.advance(&env)
	advanced := next
	if err := next.do(&c, &env); err != nil {
		return m, err
	}
	if next == advanced && !credited {
		return m, nil
	}
	if next.Paused() && !m.Paused() {
		next.PausedAt = next.At
	}
	next.Version++
	return next, nil
}

func (m *Match) do(c *Command, env *Env) error {
	switch c.Verb {
	case Tick:
		m.tick(env)
		return nil
	case Presence:
		m.setPresence(c.Connected, c.Excused)
		return nil
	case Abort:
		if m.Status != Over {
			m.end(Result{Reason: Aborted})
		}
		return nil
	case Join:
		return m.join(c.Player)
	}
	side, err := m.actor(c)
	if err != nil {
		return err
	}
	switch c.Verb {
	case Move:
		return m.move(side, c, env)
	case Resign:
		return m.resign(side)
	case Leave:
		m.leave(side)
	case Claim:
		return m.claim(side, env.Timing)
	case MakeOffer:
		return m.offer(side, c)
	case Accept:
		return m.accept(side, c)
	case Decline:
		m.setOffer(Offer{})
	default:
		return notAllowed("There is no such command.")
	}
	return nil
}

// actor returns the side that a player's command speaks for.
func (m *Match) actor(c *Command) (rules.Side, error) {
	plays := m.Plays(c.Player.ID)
	side := m.Game.Turn()
	if !plays[side] || (c.Waiter && plays[side.Other()]) {
		side = side.Other()
	}
	if !plays[side] {
		return 0, errNotSeated
	}
	if m.Seats[side].Left && c.Verb != Leave {
		return 0, errHandedOver
	}
	return side, nil
}
