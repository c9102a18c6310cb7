// Package rules is the game of Mū Tōrere: board, moves, notation and rule
// options. Every type is an immutable, comparable value, safe to share between
// goroutines.
package rules

// Outcome says whether a game is over, and why.
type Outcome uint8

const (
	// Ongoing means that the side to move has a move to make.
	Ongoing Outcome = iota
	// Blocked means that the side to move has no legal move, and has lost.
	Blocked
	// MoveLimit is a draw by Options.MoveLimit.
	MoveLimit
	// Repetition is a draw by Options.Repetition.
	Repetition
)

// String returns "ongoing", "blocked", "move_limit" or "repetition".
func (o Outcome) String() string {
	switch o {
	case Blocked:
		return "blocked"
	case MoveLimit:
		return "move_limit"
	case Repetition:
		return "repetition"
	}
	return "ongoing"
}

// Game is a rule set and the moves played under it. Two games are == when both
// are the same. Games come from [NewGame].
type Game struct {
	moves      string // one byte a move: From in the high half, To in the low
	board      Board
	moveLimit  uint16
	repetition uint8
	first      Side
	centre     Centre
	outcome    Outcome
}

// NewGame returns the start of a game, or the error of [Options.Validate].
func NewGame(o Options) (Game, error) {
	if err := o.Validate(); err != nil {
		return Game{}, err
	}
	return Game{
		board:      startBoard(o.Points),
		moveLimit:  uint16(o.MoveLimit),
		repetition: uint8(o.Repetition),
		first:      o.First,
		centre:     o.Centre,
	}, nil
}

// Options returns the game's rule set.
func (g Game) Options() Options {
	return Options{g.board.Points(), g.first, g.centre, int(g.moveLimit), int(g.repetition)}
}

// Board returns the board as it stands.
func (g Game) Board() Board { return g.board }

// Turn returns the side to move.
func (g Game) Turn() Side { return g.first ^ Side(len(g.moves)&1) }

// Position returns the game as it stands, without its history.
func (g Game) Position() Position {
	return Position{g.board, g.Turn(), g.centre == CentreOpening && g.Ply() >= OpeningMoves}
}

// Ply returns the number of moves played.
func (g Game) Ply() int { return len(g.moves) }

// Move returns the move at index i, which must be from 0 to Ply()-1.
func (g Game) Move(i int) Move { return Move{g.moves[i] >> 4, g.moves[i] & 0xf} }

// Outcome says whether the game is over, and why.
func (g Game) Outcome() Outcome { return g.outcome }

// AppendLegal appends the legal moves. A finished game has none.
func (g Game) AppendLegal(moves []Move) []Move {
	if g.outcome != Ongoing {
		return moves
	}
	return g.Position().AppendLegal(moves)
}

// Play returns the game after m. It refuses with [ErrOver] or an [Illegal],
// and then returns g as it was.
func (g Game) Play(m Move) (Game, error) {
	if g.outcome != Ongoing {
		return g, ErrOver
	}
	if err := g.Position().Check(m); err != nil {
		return g, err
	}
	g.moves += string([]byte{m.From<<4 | m.To})
	g.board = g.board.slide(m.From)
	switch {
	case g.Position().movable() == 0:
		g.outcome = Blocked
	case g.repetition != 0 && g.occurrences() >= int(g.repetition):
		g.outcome = Repetition
	case g.Ply() >= int(g.moveLimit):
		g.outcome = MoveLimit
	}
	return g, nil
}

// Undo takes back the last n moves, or all of them if there are fewer.
func (g Game) Undo(n int) Game {
	for ; n > 0 && g.moves != ""; n-- {
		last := len(g.moves) - 1
		g.board, g.moves, g.outcome = g.board.slide(g.Move(last).To), g.moves[:last], Ongoing
	}
	return g
}

// occurrences counts how often the board has stood with this side to move.
func (g Game) occurrences() int {
	count, earlier := 1, g.board
	for ply := g.Ply(); ply >= 2; ply -= 2 {
		earlier = earlier.slide(g.Move(ply - 1).To).slide(g.Move(ply - 2).To)
		if earlier == g.board {
			count++
		}
	}
	return count
}
