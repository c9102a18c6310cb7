package rules

import (
	"errors"
	"fmt"
)

// Centre says for how long the centre rule binds: a piece may enter the
// pūtahi only from beside an opposing piece.
type Centre uint8

const (
	// CentreAlways binds every move.
	CentreAlways Centre = iota
	// CentreOpening binds only each player's first two moves.
	CentreOpening
)

// OpeningMoves counts the moves, of both sides, that [CentreOpening] binds.
const OpeningMoves = 4

// The range of Options.MoveLimit.
const (
	MinMoveLimit = 10
	MaxMoveLimit = 400
)

// String returns "always" or "opening".
func (c Centre) String() string {
	if c == CentreAlways {
		return "always"
	}
	return "opening"
}

// ParseCentre is the inverse of [Centre.String].
func ParseCentre(text string) (Centre, error) {
	switch text {
	case "always":
		return CentreAlways, nil
	case "opening":
		return CentreOpening, nil
	}
	return 0, fmt.Errorf("centre must be always or opening, not %.20q", text)
}

// Options are a rule set. Start from [Standard]: the zero value is not valid.
type Options struct {
	// Points is the number of kāwai: 6, 8, 10 or 12.
	Points int
	// First is the side that opens.
	First  Side
	Centre Centre
	// MoveLimit draws the game after this many moves, both sides counted.
	MoveLimit int
	// Repetition, when 3, draws the game as a board with the same side to move
	// occurs a third time. 0 turns the rule off.
	Repetition int
}

// Standard returns the default rule set.
func Standard() Options { return Options{Points: 8, MoveLimit: 50} }

// Validate names the first option that is wrong, and the values it may take.
func (o Options) Validate() error {
	switch {
	case !validPoints(o.Points):
		return fmt.Errorf("points must be 6, 8, 10 or 12, not %d", o.Points)
	case o.First > Black:
		return errors.New("first must be white or black")
	case o.Centre > CentreOpening:
		return errors.New("centre must be always or opening")
	case o.Centre == CentreOpening && o.Points > 8:
		return fmt.Errorf("centre must be always on %d points, where opening gives the first player a forced win", o.Points)
	case o.MoveLimit < MinMoveLimit || o.MoveLimit > MaxMoveLimit:
		return fmt.Errorf("moveLimit must be from %d to %d, not %d", MinMoveLimit, MaxMoveLimit, o.MoveLimit)
	case o.Repetition != 0 && o.Repetition != 3:
		return fmt.Errorf("repetition must be 0 or 3, not %d", o.Repetition)
	}
	return nil
}

func validPoints(n int) bool { return n >= 6 && n <= maxPoints && n%2 == 0 }
