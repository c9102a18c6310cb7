// Package match is the state machine of one match: seats, presence, clocks,
// offers, the AI's stand-in and results.
//
// It is pure. A Match is a small comparable value, Apply returns the next one,
// and time and randomness are arguments.
package match

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

// Millis is a duration, or a Unix time, in milliseconds.
type Millis int64

// Status is the stage that a match has reached.
type Status string

// The stages, in order.
const (
	Waiting Status = "waiting"
	Playing Status = "playing"
	Over    Status = "over"
)

// Kind says how the players of a match met.
type Kind string

// The kinds of match. The table in policy.go says what each allows.
const (
	Public   Kind = "public"
	Private  Kind = "private"
	VersusAI Kind = "ai"
	InGroup  Kind = "group"
)

// Player is the person, or bot, that a seat belongs to.
type Player struct {
	ID   string
	Name string
	Bot  bool
}

// Seat is one side of a match.
type Seat struct {
	// Player is zero when the seat is open or the AI's own.
	Player Player
	// AI is the level that plays the seat. Beside a Player it is standing in.
	AI ai.Level
	// AIMoves counts a stand-in's moves, taken back or not.
	AIMoves int
	// Connected is never set for the AI's own seat.
	Connected bool
	// Left is set from the player's Leave until their next Join.
	Left bool
	// Excused is set when the service, not the player, broke the connection.
	Excused bool
	// Away is how long the seat has been disconnected, pauses not counted.
	Away Millis
	// Clock is the time that the seat had when the current turn began.
	Clock Millis
	// LagSpent is the part of the lag quota that has been used.
	LagSpent Millis
}

func (s *Seat) human() bool { return s.Player.ID != "" }
func (s *Seat) open() bool  { return !s.human() && s.AI == 0 }

// Match is the whole state of one match. Its durations are as of At.
type Match struct {
	ID string
	// Version rises with every change.
	Version int64
	// Actions counts the changes other than presence. It decides between two
	// histories of one match.
	Actions int
	Status  Status
	Kind    Kind
	Group   string

	Game rules.Game
	// Given counts the moves that were on the board at the start.
	Given int
	// StandIn holds the plies at which a stand-in moved.
	StandIn  Plies
	Clock    Clock
	Takeover bool
	Seats    [2]Seat // indexed by rules.Side
	Offer    Offer
	Result   Result

	// Previous and Next link a series of rematches, and Score covers the
	// series before this match.
	Previous, Next string
	Score          Score

	At Millis
	// Spent is how long the side to move has had this turn.
	Spent Millis
	// MovedAt is the time of the last move, or else of the start.
	CreatedAt, MovedAt, PausedAt, EndedAt Millis
}

// Setup describes a new match.
type Setup struct {
	ID    string
	Kind  Kind
	Group string
	// Game may have moves on it already.
	Game     rules.Game
	Clock    Clock
	Takeover bool
	// Players and AI are indexed by rules.Side. A seat with neither is open.
	Players [2]Player
	AI      [2]ai.Level
}

// New returns a match that waits for its players to connect.
func New(s Setup, now Millis) Match {
	m := Match{
		ID: s.ID, Version: 1, Status: Waiting, Kind: s.Kind, Group: s.Group,
		Game: s.Game, Given: s.Game.Ply(), Clock: s.Clock, Takeover: s.Takeover,
		At: now, CreatedAt: now,
	}
	for side := range m.Seats {
		m.Seats[side] = Seat{Player: s.Players[side], AI: s.AI[side], Clock: s.Clock.Initial}
	}
	return m
}

// Plays reports, for each side, whether the seat belongs to the player.
func (m *Match) Plays(player string) [2]bool {
	if player == "" {
		return [2]bool{}
	}
	return [2]bool{m.Seats[0].Player.ID == player, m.Seats[1].Player.ID == player}
}

// oneDevice reports whether one player has both seats.
func (m *Match) oneDevice() bool { return m.Plays(m.Seats[0].Player.ID)[1] }

// Paused reports whether a begun match has no human player connected.
func (m *Match) Paused() bool {
	return m.Status == Playing && !m.Seats[0].Connected && !m.Seats[1].Connected
}

func (m *Match) mover() *Seat { return &m.Seats[m.Game.Turn()] }
