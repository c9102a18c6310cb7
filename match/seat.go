package match

import "github.com/mutorere/mutorere/ai"

// gracePeriod is how long a player whose connection the service broke has to
// come back, before their clock runs or the AI stands in.
const gracePeriod = 5 * second

// Player is the person, or bot, that a seat belongs to.
type Player struct {
	ID   string
	Name string
	Bot  bool
}

// Seat is one side of a match.
type Seat struct {
	// Player is zero when the seat is open or is the AI's own.
	Player Player
	// AI is the level at which the AI plays the seat, or zero if it does not.
	// If the seat also has a Player, the AI is standing in for them.
	AI ai.Level
	// AIMoves counts the moves that the AI made as a stand-in, including any
	// that were taken back.
	AIMoves int
	// Connected says whether the player has a connection to the match. It is
	// never set for the AI's own seat.
	Connected bool
	// Left is set from the player's Leave until their next Join.
	Left bool
	// Excused is set when the service, not the player, broke the connection.
	Excused bool
	// Away is how long the player has been disconnected, not counting pauses.
	Away Millis
	// Clock is the time that the seat had when the current turn began.
	Clock Millis
	// LagSpent is the part of the player's lag quota that has been used.
	LagSpent Millis
}

// seatState says who makes a seat's moves.
type seatState uint8

const (
	// seatOpen means that nobody has taken the seat.
	seatOpen seatState = iota
	// seatPlayer means that a player makes the moves. They may be disconnected.
	seatPlayer
	// seatStandIn means that the AI moves for a player who left or stayed away.
	// The seat is still the player's, and returns to seatPlayer when they do.
	seatStandIn
	// seatAI means that the seat is the AI's own for the whole match.
	seatAI
)

func (s *Seat) state() seatState {
	switch {
	case s.hasPlayer() && s.playedByAI():
		return seatStandIn
	case s.hasPlayer():
		return seatPlayer
	case s.playedByAI():
		return seatAI
	default:
		return seatOpen
	}
}

// hasPlayer reports whether the seat belongs to a player, present or not.
func (s *Seat) hasPlayer() bool { return s.Player.ID != "" }

// playedByAI reports whether the AI makes the moves, as a stand-in or not.
func (s *Seat) playedByAI() bool { return s.AI != 0 }

// ready reports whether a player or the AI is there to make a move.
func (s *Seat) ready() bool { return s.Connected || s.playedByAI() }

// graceLeft returns how much longer the seat's clock stands still because the
// service broke its player's connection.
func (s *Seat) graceLeft() Millis {
	if !s.Excused || s.playedByAI() {
		return 0
	}
	return max(0, gracePeriod-s.Away)
}

// connect marks the player as present, and takes the seat back from a stand-in.
func (s *Seat) connect() {
	s.Connected = true
	s.Excused = false
	s.Away = 0
	s.AI = 0
}
