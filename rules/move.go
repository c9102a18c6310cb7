package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Move slides the piece on From to the empty point To.
type Move struct{ From, To uint8 }

// ParseMove reads "from-to", as in "4-0". A number too big for any board is
// not a syntax error: it gives a move that is refused with [NoSuchPoint].
func ParseMove(text string) (Move, error) {
	left, right, _ := strings.Cut(text, "-")
	from, fromOK := parsePoint(left)
	to, toOK := parsePoint(right)
	if !fromOK || !toOK {
		return Move{}, fmt.Errorf("a move is written from-to, like 4-0, not %.20q", text)
	}
	return Move{from, to}, nil
}

func parsePoint(digits string) (point uint8, ok bool) {
	for _, c := range digits {
		if c < '0' || c > '9' {
			return 0, false
		}
		point = uint8(min(int(point)*10+int(c-'0'), math.MaxUint8))
	}
	return point, digits != ""
}

// String returns the move as "from-to".
func (m Move) String() string {
	var buffer [len("255-255")]byte
	text, _ := m.AppendText(buffer[:0])
	return string(text)
}

// AppendText appends what String returns. It never fails.
func (m Move) AppendText(text []byte) ([]byte, error) {
	text = strconv.AppendUint(text, uint64(m.From), 10)
	return strconv.AppendUint(append(text, '-'), uint64(m.To), 10), nil
}
