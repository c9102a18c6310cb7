package rules

import "errors"

// ErrOver refuses a move in a finished game.
var ErrOver = errors.New("the game is over")

// Illegal is why a move breaks the rules. Its value is the reason's name in
// the protocol, and its Error is a sentence for a player.
type Illegal string

// The reasons, in the order in which they are checked.
const (
	NoSuchPoint  Illegal = "no_such_point"
	NotYourPiece Illegal = "not_your_piece"
	Occupied     Illegal = "occupied"
	NotAdjacent  Illegal = "not_adjacent"
	CentreRule   Illegal = "centre_rule"
)

func (i Illegal) Error() string {
	switch i {
	case NoSuchPoint:
		return "This board has no such point."
	case NotYourPiece:
		return "You can move only a piece of your own."
	case Occupied:
		return "A piece can move only to the empty point."
	case NotAdjacent:
		return "A piece slides only to the next kāwai, or into or out of the pūtahi."
	case CentreRule:
		return "A piece may enter the pūtahi only from beside an opposing piece."
	}
	return string(i)
}
