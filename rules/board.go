package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	putahi    = 0
	maxPoints = 12
)

// Board is an arrangement of the pieces. Point 0 is the pūtahi, the kāwai are
// numbered clockwise from 1, and exactly one point is empty. Boards come from
// a [Game] or from [ParseBoard].
type Board struct {
	white  uint16 // bit n is set when White stands on point n
	points uint8
	empty  uint8
}

func startBoard(points int) Board {
	return Board{white: (1<<(points/2) - 1) << 1, points: uint8(points), empty: putahi}
}

// ParseBoard is the inverse of [Board.String].
func ParseBoard(text string) (Board, error) {
	length := utf8.RuneCountInString(text)
	if !validPoints(length - 1) {
		return Board{}, fmt.Errorf("a board has 7, 9, 11 or 13 characters, like .wwwwbbbb, not %d", length)
	}
	b := Board{points: uint8(length - 1)}
	for point, c := range text {
		switch c {
		case 'w':
			b.white |= 1 << point
		case '.':
			b.empty = uint8(point)
		case 'b':
		default:
			return Board{}, fmt.Errorf("a board is written with w, b and a full stop, not %q", c)
		}
	}
	if half := length / 2; strings.Count(text, "w") != half || strings.Count(text, "b") != half {
		return Board{}, fmt.Errorf("a board of %d points has %d w, %d b and one full stop", b.points, half, half)
	}
	return b, nil
}

// Points returns the number of kāwai.
func (b Board) Points() int { return int(b.points) }

// Empty returns the one point with no piece.
func (b Board) Empty() uint8 { return b.empty }

// Pieces returns the points that side holds: bit n stands for point n.
func (b Board) Pieces(side Side) uint16 {
	if side == White {
		return b.white
	}
	return (1<<(b.points+1) - 1) &^ b.white &^ (1 << b.empty)
}

// String returns one character a point, the pūtahi first, as in ".wwwwbbbb".
func (b Board) String() string {
	var buffer [maxPoints + 1]byte
	text, _ := b.AppendText(buffer[:0])
	return string(text)
}

// AppendText appends what String returns. It never fails.
func (b Board) AppendText(text []byte) ([]byte, error) {
	for point := range b.points + 1 {
		switch {
		case point == b.empty:
			text = append(text, '.')
		case b.holds(White, point):
			text = append(text, 'w')
		default:
			text = append(text, 'b')
		}
	}
	return text, nil
}

func (b Board) holds(side Side, point uint8) bool { return b.Pieces(side)>>point&1 != 0 }

// beside returns the two kāwai next to a kāwai, as bits.
func (b Board) beside(point uint8) uint16 {
	before, after := point-1, point+1
	if point == 1 {
		before = b.points
	}
	if point == b.points {
		after = 1
	}
	return 1<<before | 1<<after
}

// slide moves the piece on from to the empty point.
func (b Board) slide(from uint8) Board {
	if b.holds(White, from) {
		b.white ^= 1<<from | 1<<b.empty
	}
	b.empty = from
	return b
}
