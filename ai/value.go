package ai

// Result is what perfect play brings a side. A greater Result is better.
type Result int8

// The three results.
const (
	Loss Result = iota - 1
	Draw
	Win
)

// String returns "loss", "draw" or "win".
func (r Result) String() string {
	switch r {
	case Loss:
		return "loss"
	case Win:
		return "win"
	}
	return "draw"
}

// Value is the worth of a position to the side to move, or of a move to the
// side that makes it.
type Value struct {
	Result Result
	// Distance counts the moves of both sides up to the block, when the winner
	// hurries and the loser delays. A move's Distance includes that move. It
	// is 0 in a draw.
	Distance int
}

// forMover turns a position's value into that of the move that led to it.
func (v Value) forMover() Value {
	if v.Result == Draw {
		return v
	}
	return Value{-v.Result, v.Distance + 1}
}

// within returns the value when only so many moves can be played, or seen.
func (v Value) within(moves int) Value {
	if v.Distance > moves {
		return Value{}
	}
	return v
}

// rank orders values: quick wins, slow wins, draws, slow losses, quick losses.
func (v Value) rank() int {
	const beyondAnyDistance = 1 << 20
	return int(v.Result) * (beyondAnyDistance - v.Distance)
}
