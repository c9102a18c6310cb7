package match

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

const (
	standInLevel = ai.Medium
	// excuse is how long a player whom the service dropped has to come back
	// before their clock runs or the AI stands in.
	excuse Millis = 5000
)

func (m *Match) join(p Player) error {
	plays := m.Plays(p.ID)
	if plays == [2]bool{} {
		side := rules.White
		if !m.Seats[side].open() {
			side = rules.Black
		}
		if p.ID == "" || m.Status != Waiting || !m.Seats[side].open() {
			return errRoomFull
		}
		m.Seats[side].Player, plays[side] = p, true
		m.Actions++
	}
	for side := range m.Seats {
		if !plays[side] {
			continue
		}
		seat := &m.Seats[side]
		if m.Status != Over && !m.Policy().keepsGeneratedName {
			seat.Player = p
		}
		seat.Left = false
		seat.connect()
	}
	m.startIfReady()
	return nil
}

func (s *Seat) connect() {
	s.Connected, s.Excused, s.Away, s.AI = true, false, 0, 0
}

func (m *Match) setPresence(connected, excused [2]bool) {
	for side := range m.Seats {
		switch seat := &m.Seats[side]; {
		case !seat.human() || seat.Left:
		case connected[side]:
			seat.connect()
		case seat.Connected:
			seat.Connected, seat.Excused = false, excused[side]
		}
	}
	m.startIfReady()
}

func (m *Match) startIfReady() {
	if m.Status != Waiting {
		return
	}
	for side := range m.Seats {
		if seat := &m.Seats[side]; !seat.Connected && seat.AI == 0 {
			return
		}
	}
	m.Status, m.MovedAt = Playing, m.At
	m.Actions++
}

func (m *Match) leave(side rules.Side) {
	seat := &m.Seats[side]
	switch {
	case seat.Left:
	case m.Status == Waiting:
		m.end(Result{Reason: Aborted})
	case m.Status == Over:
		m.setOffer(Offer{})
	case !m.Takeover || m.oneDevice() || m.Seats[side.Other()].AI != 0:
		m.end(win(side.Other(), Resigned))
	default:
		seat.Left, seat.Connected = true, false
		m.standIn(side)
		m.Actions++
	}
}

func (m *Match) standIn(side rules.Side) {
	m.Seats[side].AI = standInLevel
	m.Offer = Offer{}
}

func (m *Match) claim(side rules.Side, t Timing) error {
	if m.Status != Playing {
		return errNotPlaying
	}
	if wait, gone := m.ClaimIn(side.Other(), t); !gone || wait > 0 {
		return notAllowed("You can claim the match only once your opponent has left or stayed away.")
	}
	m.end(win(side, Forfeit))
	return nil
}

// ClaimIn reports whether the side's player is gone from a running match, and
// how long it is until their opponent may claim it.
func (m *Match) ClaimIn(side rules.Side, t Timing) (wait Millis, gone bool) {
	seat := &m.Seats[side]
	if m.Status != Playing || !seat.human() || seat.Connected {
		return 0, false
	}
	if seat.AI != 0 {
		return 0, true
	}
	limit := t.TakeoverAfter
	if seat.Excused {
		limit = max(limit, excuse)
	}
	return max(0, limit-seat.Away), true
}

// TakeoverIn reports whether the AI is going to stand in for the side, and when.
func (m *Match) TakeoverIn(side rules.Side, t Timing) (wait Millis, coming bool) {
	if !m.Takeover || m.Seats[side].AI != 0 || m.oneDevice() {
		return 0, false
	}
	return m.ClaimIn(side, t)
}
