package match

import "github.com/mutorere/mutorere/rules"

// Reason says how a match ended.
type Reason string

// The reasons. The first four have a winner.
const (
	Blocked    Reason = "blocked"
	Resigned   Reason = "resigned"
	Timeout    Reason = "timeout"
	Forfeit    Reason = "forfeit"
	MoveLimit  Reason = "move_limit"
	Repetition Reason = "repetition"
	Agreed     Reason = "agreed"
	Aborted    Reason = "aborted"
	Abandoned  Reason = "abandoned"
)

// Result is how a match ended. Winner has a meaning only if it is Decisive.
type Result struct {
	Reason Reason
	Winner rules.Side
}

func win(side rules.Side, reason Reason) Result { return Result{Reason: reason, Winner: side} }

// Decisive reports whether somebody won.
func (r Result) Decisive() bool {
	return r.Reason == Blocked || r.Reason == Resigned || r.Reason == Timeout || r.Reason == Forfeit
}

func (r Result) void() bool { return r.Reason == Aborted || r.Reason == Abandoned }

// Score counts the results of a series. Wins is indexed by rules.Side.
type Score struct {
	Wins  [2]int
	Draws int
}

// Outcome is what a match counts as in a player's record.
type Outcome string

// The outcomes.
const (
	Won       Outcome = "win"
	Drawn     Outcome = "draw"
	Lost      Outcome = "loss"
	Uncounted Outcome = "none"
)

// Outcome returns what the match counts as for the side's player. Leaving
// never pays: once a stand-in has moved, it is a loss.
func (m *Match) Outcome(side rules.Side) Outcome {
	switch {
	case m.Status != Over:
		return Uncounted
	case m.Seats[side].AIMoves > 0:
		return Lost
	case m.Result.void() || m.oneDevice() || m.Given > 0:
		return Uncounted
	case !m.Result.Decisive():
		return Drawn
	case m.Result.Winner == side:
		return Won
	}
	return Lost
}

func (m *Match) end(r Result) {
	m.stopClock()
	m.Status, m.Result, m.EndedAt, m.Offer = Over, r, m.At, Offer{}
	m.Actions++
}
