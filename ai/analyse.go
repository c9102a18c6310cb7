// Package ai solves Mū Tōrere and plays it at four levels. Each size of board
// is worked out on first use and then cached. Every function is safe for
// concurrent use.
package ai

import "github.com/mutorere/mutorere/rules"

// Analysis is the value of a position and of each of its legal moves.
type Analysis struct {
	Value
	Moves []MoveValue
}

// MoveValue is a legal move and its worth to the mover.
type MoveValue struct {
	Move rules.Move
	Value
}

// Analyse values a game exactly, for the side to move: the opening rule, the
// move limit and repetition all count.
func Analyse(g rules.Game) Analysis {
	if g.Outcome() != rules.Ongoing {
		return Analysis{Value: evaluate(g)}
	}
	return analyse(g.AppendLegal(nil), func(m rules.Move) Value { return evaluate(play(g, m)) })
}

// AnalysePosition values any position for the side to move, with no draw rules.
func AnalysePosition(p rules.Position) Analysis {
	t := tableFor(p)
	return analyse(p.AppendLegal(nil), func(m rules.Move) Value { return t.value(p.After(m)) })
}

// Wins reports whether side has blocked its opponent, or can force a block in
// the moves that are left.
func Wins(g rules.Game, side rules.Side) bool {
	if side == g.Turn() {
		return evaluate(g).Result == Win
	}
	return evaluate(g).Result == Loss
}

// Best returns the moves of perfect play: the quickest wins, or else every
// move that draws, or else the slowest losses.
func (a Analysis) Best() []rules.Move {
	return a.where(func(v Value) bool { return v == a.Value })
}

// Holding returns the moves that keep the position's Result, at any distance.
func (a Analysis) Holding() []rules.Move {
	return a.where(func(v Value) bool { return v.Result == a.Result })
}

func (a Analysis) where(keep func(Value) bool) []rules.Move {
	var moves []rules.Move
	for _, m := range a.Moves {
		if keep(m.Value) {
			moves = append(moves, m.Move)
		}
	}
	return moves
}

// analyse takes the legal moves and, for each, the opponent's value after it.
func analyse(legal []rules.Move, after func(rules.Move) Value) Analysis {
	a := Analysis{Value{Result: Loss}, make([]MoveValue, len(legal))}
	for i, m := range legal {
		v := after(m).forMover()
		a.Moves[i] = MoveValue{m, v}
		if v.rank() > a.rank() {
			a.Value = v
		}
	}
	return a
}

func evaluate(g rules.Game) Value {
	switch {
	case g.Outcome() == rules.Blocked:
		return Value{Result: Loss}
	case g.Outcome() != rules.Ongoing:
		return Value{}
	case inOpening(g):
		return Analyse(g).Value
	}
	p := g.Position()
	v := tableFor(p).value(p).within(movesLeft(g))
	// Repetition only adds ways to draw, so it cannot change a draw.
	if v.Result != Draw && g.Options().Repetition != 0 {
		return avoiding(p, spentPositions(g)).within(movesLeft(g))
	}
	return v
}

// inOpening reports whether the centre rule is yet to be lifted. No table
// covers those few moves, so they are searched.
func inOpening(g rules.Game) bool {
	return g.Options().Centre == rules.CentreOpening && g.Ply() < rules.OpeningMoves
}

func movesLeft(g rules.Game) int { return g.Options().MoveLimit - g.Ply() }

// play makes a move that g itself listed as legal.
func play(g rules.Game, m rules.Move) rules.Game {
	next, _ := g.Play(m)
	return next
}
