package match

import (
	"fmt"

	"github.com/mutorere/mutorere/rules"
)

const (
	second Millis = 1000
	minute        = 60 * second
	hour          = 60 * minute

	// Lag is given back from a quota that refills a little with each move, so
	// a client that fakes a slow network gains lagRefill a move at most.
	maxLag    = second
	lagQuota  = 3 * second
	lagRefill = 250
)

// Clock is a time control. The zero Clock means that the match has none.
type Clock struct {
	Initial, Increment Millis
}

// Validate reports why a time control cannot be played.
func (c Clock) Validate() error {
	if c.Initial < second || c.Initial > 3*hour {
		return fmt.Errorf("initialMs must be from %d to %d, not %d", second, 3*hour, c.Initial)
	}
	if c.Increment < 0 || c.Increment > 3*minute {
		return fmt.Errorf("incrementMs must be from 0 to %d, not %d", 3*minute, c.Increment)
	}
	return nil
}

// As returns the match with its clocks and countdowns run on to env.Now, for
// showing. No timed event is carried out.
func (m Match) As(env Env) Match {
	m.advance(&env)
	return m
}

// advance runs time on to env.Now, and reports whether an outage saved anyone
// time. At marks how far time has been accounted for, so an outage cannot be
// credited twice.
func (m *Match) advance(env *Env) (credited bool) {
	if env.Now <= m.At {
		return false
	}
	outage := max(0, min(env.OutageTo, env.Now)-max(env.OutageFrom, m.At))
	elapsed := env.Now - m.At - outage
	m.At = env.Now
	if m.Status != Playing || m.Paused() {
		return false
	}
	// A first move is timed only while there is someone to make it.
	if seat := m.mover(); seat.Connected || seat.AI != 0 || m.timed() {
		m.Spent += max(0, elapsed-seat.held())
	}
	for side := range m.Seats {
		if seat := &m.Seats[side]; seat.human() && !seat.Connected {
			seat.Away += elapsed
		}
	}
	return outage > 0
}

// held is how much longer the seat's clock stands still for an excused absence.
func (s *Seat) held() Millis {
	if !s.Excused || s.AI != 0 {
		return 0
	}
	return max(0, excuse-s.Away)
}

func (m *Match) firstMove() bool { return m.Game.Ply() < m.Given+2 }

// timed reports whether the current turn is charged to a clock.
func (m *Match) timed() bool {
	return m.Status == Playing && m.Clock != Clock{} && !m.firstMove()
}

// Running reports whether the clock of the side to move is counting down.
func (m *Match) Running() bool { return m.timed() && !m.Paused() && m.mover().held() == 0 }

// TimeLeft is what the side's clock shows.
func (m *Match) TimeLeft(side rules.Side) Millis {
	if m.timed() && side == m.Game.Turn() {
		return max(0, m.Seats[side].Clock-m.Spent)
	}
	return m.Seats[side].Clock
}

func (m *Match) stopClock() {
	m.mover().Clock = m.TimeLeft(m.Game.Turn())
	m.Spent = 0
}

// lagCredit is how much of a measured lag the side to move would get back.
func (m *Match) lagCredit(lag Millis) Millis {
	return max(0, min(lag, maxLag, lagQuota-m.mover().LagSpent))
}

func (m *Match) refundLag(lag Millis) {
	refund, seat := min(m.lagCredit(lag), m.Spent), m.mover()
	m.Spent -= refund
	seat.LagSpent = max(0, seat.LagSpent+refund-lagRefill)
}
