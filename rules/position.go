package rules

import "math/bits"

// Position is all that decides which moves are legal. It has no history, and
// so no draw rules.
type Position struct {
	Board Board
	Turn  Side
	// FreeCentre is set when the centre rule no longer binds, as after the
	// opening under [CentreOpening].
	FreeCentre bool
}

// Check returns nil for a legal move, and otherwise an [Illegal].
func (p Position) Check(m Move) error {
	b := p.Board
	switch {
	case m.From > b.points || m.To > b.points:
		return NoSuchPoint
	case !b.holds(p.Turn, m.From):
		return NotYourPiece
	case m.To != b.empty:
		return Occupied
	case p.movable()>>m.From&1 != 0:
		return nil
	case m.To == putahi:
		return CentreRule
	}
	return NotAdjacent
}

// AppendLegal appends the legal moves, ordered by the point they leave.
func (p Position) AppendLegal(moves []Move) []Move {
	for rest := p.movable(); rest != 0; rest &= rest - 1 {
		moves = append(moves, Move{uint8(bits.TrailingZeros16(rest)), p.Board.empty})
	}
	return moves
}

// After returns the position that the legal move m leads to.
func (p Position) After(m Move) Position {
	return Position{p.Board.slide(m.From), p.Turn.Other(), p.FreeCentre}
}

// movable returns the pieces that have a legal move, as bits.
func (p Position) movable() uint16 {
	b := p.Board
	own := b.Pieces(p.Turn)
	if b.empty != putahi {
		return own & (b.beside(b.empty) | 1<<putahi)
	}
	if p.FreeCentre {
		return own
	}
	// Turn the opponent's ring one step each way: the last kāwai is next to the first.
	other, wrap := b.Pieces(p.Turn.Other()), b.points-1
	return own & (other<<1 | other>>wrap | other>>1 | other<<wrap)
}
