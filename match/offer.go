package match

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// OfferKind names what is offered.
type OfferKind string

// The kinds of offer.
const (
	Draw     OfferKind = "draw"
	Takeback OfferKind = "takeback"
	Rematch  OfferKind = "rematch"
)

// Offer is the standing offer. The zero Offer means that none stands.
type Offer struct {
	Kind OfferKind
	By   rules.Side
}

func (m *Match) setOffer(o Offer) {
	if m.Offer != o {
		m.Offer = o
		m.Actions++
	}
}

func (m *Match) offer(side rules.Side, c *Command) error {
	if c.Offer == Rematch && m.Next != "" {
		return nil
	}
	if m.Offer == (Offer{c.Offer, side.Other()}) {
		return m.accept(side, c)
	}
	offer := Offer{c.Offer, side}
	if err := m.checkOffer(offer); err != nil {
		return err
	}
	switch other := &m.Seats[side.Other()]; {
	case m.oneDevice():
		m.grant(offer, c.NextID)
	case other.AI == 0:
		m.setOffer(offer)
	case other.human(): // a stand-in decides nothing for its player
	case offer.Kind != Draw || !ai.Wins(m.Game, side.Other()):
		m.grant(offer, c.NextID)
	}
	return nil
}

func (m *Match) checkOffer(o Offer) error {
	switch {
	case o.Kind == Rematch && m.Status != Over:
		return notAllowed("A rematch can be offered once the match is over.")
	case o.Kind == Rematch && m.Seats[o.By.Other()].open():
		return notAllowed("Nobody took the other seat, so there is nobody to play again.")
	case o.Kind == Rematch:
		return nil
	case o.Kind != Draw && o.Kind != Takeback:
		return notAllowed("There is no such offer.")
	case m.Status != Playing:
		return errNotPlaying
	case o.Kind == Takeback && !m.Policy().allowsTakebacks:
		return notAllowed("Moves can be taken back only in a private match.")
	case o.Kind == Takeback && m.takebackLength(o.By) == 0:
		return notAllowed("You have no move to take back.")
	}
	return nil
}

func (m *Match) accept(side rules.Side, c *Command) error {
	if c.Offer == "" || m.Offer != (Offer{c.Offer, side.Other()}) {
		return notAllowed("Your opponent has no such offer standing.")
	}
	m.grant(m.Offer, c.NextID)
	return nil
}

func (m *Match) grant(o Offer, nextID string) {
	m.Offer = Offer{}
	m.Actions++
	switch o.Kind {
	case Draw:
		m.end(Result{Reason: Agreed})
	case Takeback:
		m.stopClock()
		m.Game = m.Game.Undo(m.takebackLength(o.By))
		m.StandIn = m.StandIn.before(m.Game.Ply())
	case Rematch:
		m.Next = nextID
	}
}

// takebackLength counts the asker's last move and any reply to it.
func (m *Match) takebackLength(asker rules.Side) int {
	played, length := m.Game.Ply()-m.Given, 1
	if asker == m.Game.Turn() {
		length = 2
	}
	switch {
	case length <= played:
		return length
	case m.oneDevice():
		return played
	}
	return 0
}

// Rematch returns the match that Next names, as it is at first.
func (m *Match) Rematch() Match {
	setup := Setup{ID: m.Next, Kind: m.Policy().rematchKind, Game: m.Game.Undo(m.Game.Ply()), Clock: m.Clock, Takeover: m.Takeover}
	score := Score{Draws: m.Score.Draws}
	for _, side := range []rules.Side{rules.White, rules.Black} {
		seat, swapped := &m.Seats[side], side.Other()
		if setup.Players[swapped] = seat.Player; !seat.human() {
			setup.AI[swapped] = seat.AI
		}
		score.Wins[swapped] = m.Score.Wins[side]
	}
	switch {
	case m.Result.Decisive():
		score.Wins[m.Result.Winner.Other()]++
	case !m.Result.void():
		score.Draws++
	}
	next := New(setup, m.At)
	next.Previous, next.Score = m.ID, score
	return next
}
