package rules

import "fmt"

// Side is one of the two players.
type Side uint8

// The two sides.
const (
	White Side = iota
	Black
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String returns "white" or "black".
func (s Side) String() string {
	if s == White {
		return "white"
	}
	return "black"
}

// ParseSide is the inverse of [Side.String].
func ParseSide(text string) (Side, error) {
	for _, s := range [...]Side{White, Black} {
		if s.String() == text {
			return s, nil
		}
	}
	return 0, fmt.Errorf("a side must be white or black, not %.20q", text)
}
