package match

import "github.com/mutorere/mutorere/rules"

const (
	invitationWait = 24 * hour
	rematchWait    = minute
	idleLimit      = 24 * hour
	// aiShare is the fraction of its clock that the AI pauses for at most.
	aiShare = 20
)

type event uint8

const (
	noEvent event = iota
	abort
	abandon
	flag
	aiMove
	holdEnds
	takeWhite
	takeBlack
)

// Due returns the time at which Tick next has something to do, if it ever has.
func (m Match) Due(env Env) (Millis, bool) {
	m.advance(&env)
	what, wait := m.nextEvent(&env)
	return m.At + wait, what != noEvent
}

// nextEvent returns the earliest timed event, and how long after At it falls.
func (m *Match) nextEvent(env *Env) (what event, wait Millis) {
	consider := func(e event, in Millis) {
		if what == noEvent || in < wait {
			what, wait = e, in
		}
	}
	switch {
	case m.Status == Over:
		return noEvent, 0
	case m.Status == Waiting && m.Previous != "":
		return abort, m.CreatedAt + rematchWait - m.At
	case m.Status == Waiting:
		return abort, m.CreatedAt + invitationWait - m.At
	}
	consider(abandon, m.MovedAt+idleLimit-m.At)
	if m.Paused() {
		since := m.PausedAt
		if m.Seats[0].Excused || m.Seats[1].Excused {
			since = max(since, env.UpSince) // nobody could come back before then
		}
		consider(abandon, since+env.AbandonAfter-m.At)
		return what, wait
	}
	switch seat := m.mover(); {
	case seat.AI != 0:
		delay := env.AIDelay
		if m.timed() {
			delay = min(delay, seat.Clock/aiShare)
		}
		consider(aiMove, delay-m.Spent)
	case m.timed() && seat.held() > 0:
		consider(holdEnds, seat.held())
	case m.timed():
		consider(flag, seat.Clock+m.lagCredit(env.Lag)+env.Unheard-m.Spent)
	default:
		if in, ok := m.FirstMoveIn(env.Timing); ok {
			consider(abort, in+env.Unheard)
		}
	}
	if in, ok := m.TakeoverIn(rules.White, env.Timing); ok {
		consider(takeWhite, in)
	}
	if in, ok := m.TakeoverIn(rules.Black, env.Timing); ok {
		consider(takeBlack, in)
	}
	return what, wait
}

// FirstMoveIn reports whether the match will be aborted unless the side to
// move makes its first move, and when. An overdue wait is negative.
func (m *Match) FirstMoveIn(t Timing) (wait Millis, counting bool) {
	if m.Status != Playing || !m.firstMove() || !m.mover().Connected || !m.Policy().limitsFirstMove {
		return 0, false
	}
	return t.FirstMoveWithin - m.Spent, true
}

func (m *Match) tick(env *Env) {
	what, wait := m.nextEvent(env)
	if wait > 0 {
		what = noEvent
	}
	switch what {
	case abort:
		m.end(Result{Reason: Aborted})
	case abandon:
		m.end(Result{Reason: Abandoned})
	case flag:
		m.end(win(m.Game.Turn().Other(), Timeout))
	case aiMove:
		m.moveAI(env)
	case takeWhite:
		m.standIn(rules.White)
	case takeBlack:
		m.standIn(rules.Black)
	case noEvent, holdEnds:
		// A change, so that followers are told that the clock runs again.
		if seat := m.mover(); m.timed() && seat.Excused && seat.held() == 0 {
			seat.Excused = false
		}
	}
}
