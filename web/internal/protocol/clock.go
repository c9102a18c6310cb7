package protocol

import (
	"encoding/json"
	"slices"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

// defaultClock is for a seek that names none.
var defaultClock = match.Clock{Initial: 180_000, Increment: 2000}

var clockFields = []string{"initialMs", "incrementMs", "perMoveMs", "shrinkMs"}

// clock returns the clock of a live match, or the zero Clock if there is none.
func (m *message) clock() match.Clock {
	if !m.has("clock") {
		return match.Clock{}
	}
	parts := m.clockParts()
	if parts.has("perMoveMs") {
		perMove := parts.perMove()
		m.checkClock(perMove.Validate())
		return match.Clock{PerMove: perMove}
	}
	if parts.millis("shrinkMs") != 0 {
		m.fail(wire.CodeBadRules, "Bad clock: shrinkMs needs perMoveMs.")
	}
	clock := match.Clock{Initial: parts.millis("initialMs"), Increment: parts.millis("incrementMs")}
	m.checkClock(clock.Validate())
	return clock
}

// slowClock returns the clock of a slow match, or the zero Clock for the default one.
func (m *message) slowClock() match.Clock {
	if !m.has("clock") {
		return match.Clock{}
	}
	parts := m.clockParts()
	if !parts.has("perMoveMs") {
		m.fail(wire.CodeBadRules, "Bad clock: a slow match needs perMoveMs.")
	}
	perMove := parts.perMove()
	m.checkClock(perMove.ValidateSlow())
	return match.Clock{PerMove: perMove}
}

func (m *message) checkClock(fault error) {
	if fault != nil {
		m.fail(wire.CodeBadRules, "Bad clock: %v.", fault)
	}
}

// clockParts is the fields of a message's clock. Its faults are the message's.
type clockParts struct {
	message *message
	fields  map[string]json.RawMessage
}

func (m *message) clockParts() clockParts {
	fields := m.object("clock")
	for key := range fields {
		if !slices.Contains(clockFields, key) {
			m.fail(wire.CodeBadRules, "Bad clock: it has initialMs and incrementMs, or perMoveMs and shrinkMs, not %.40q.", key)
		}
	}
	return clockParts{message: m, fields: fields}
}

func (p clockParts) has(key string) bool { return isGiven(p.fields[key]) }

// millis returns zero if the field is absent.
func (p clockParts) millis(key string) (value match.Millis) {
	if p.has(key) && json.Unmarshal(p.fields[key], &value) != nil {
		p.message.fail(wire.CodeBadRules, "Bad clock: %s must be a whole number.", key)
	}
	return value
}

// perMove ignores initialMs and incrementMs, so that a client can send back the
// clock of a state.
func (p clockParts) perMove() match.PerMoveClock {
	return match.PerMoveClock{Allowance: p.millis("perMoveMs"), Shrink: p.millis("shrinkMs")}
}
