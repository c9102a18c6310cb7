package match

import "fmt"

// Clock is a time control, of one of two kinds. The zero Clock means that the match
// has none.
type Clock struct {
	// Initial and Increment make a clock for the whole game. Each side starts with
	// Initial, keeps what it does not use, and gains Increment with each timed move.
	Initial, Increment Millis
	// PerMove, unless it is zero, is the clock instead. The other fields are then zero.
	PerMove PerMoveClock
}

// IsPerMove reports whether the clock is of the kind that starts afresh every turn.
func (c Clock) IsPerMove() bool { return c.PerMove != PerMoveClock{} }

// Start returns what each side's clock shows when a match begins.
func (c Clock) Start() Millis {
	if c.IsPerMove() {
		return c.PerMove.Allowance
	}
	return c.Initial
}

// Validate reports why a live match cannot be played on a time control.
func (c Clock) Validate() error {
	if c.IsPerMove() {
		return c.PerMove.Validate()
	}
	if c.Initial < second || c.Initial > longestLiveClock {
		return fmt.Errorf("initialMs must be from %d to %d, not %d", second, longestLiveClock, c.Initial)
	}
	if c.Increment < 0 || c.Increment > 3*minute {
		return fmt.Errorf("incrementMs must be from 0 to %d, not %d", 3*minute, c.Increment)
	}
	return nil
}

const (
	// longestLiveClock is the most time that a side of a live match may start with.
	longestLiveClock = 3 * hour
	// shortestAllowance is as far as a per-move clock shrinks.
	shortestAllowance Millis = 500
)

// PerMoveClock is a time control that gives each move an allowance of its own. Time
// that a move does not use is not kept.
type PerMoveClock struct {
	// Allowance is the time for a side's first timed move. Each of its later moves
	// has Shrink less than the one before, down to half a second.
	Allowance, Shrink Millis
}

// Validate reports why a live match cannot be played on the clock.
func (c PerMoveClock) Validate() error {
	err := c.validateUpTo(longestLiveClock)
	if c.Allowance > longestLiveClock {
		return fmt.Errorf("%w; only a slow match may have more", err)
	}
	return err
}

func (c PerMoveClock) validateUpTo(longest Millis) error {
	if c.Allowance < second || c.Allowance > longest {
		return fmt.Errorf("perMoveMs must be from %d to %d, not %d", second, longest, c.Allowance)
	}
	if c.Shrink < 0 || c.Shrink > longest {
		return fmt.Errorf("shrinkMs must be from 0 to %d, not %d", longest, c.Shrink)
	}
	return nil
}

// allowanceAfter returns the time for the next move of a side that has made so many
// timed moves.
func (c PerMoveClock) allowanceAfter(timedMoves int) Millis {
	return max(shortestAllowance, c.Allowance-c.Shrink*Millis(timedMoves))
}
