// Package wire holds the JSON shapes of the socket protocol and the HTTP API.
// docs/protocol.md says what they mean. Later releases only add to them, so
// readers must tolerate unknown types, fields, codes and reasons.
package wire

// Protocol is the version that a welcome names.
const Protocol = 1

// Player is a player's public identity.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

// Rules are the rule options. In a request, a zero field takes its default.
type Rules struct {
	Points     int    `json:"points,omitempty"`
	First      string `json:"first,omitempty"`
	Centre     string `json:"centre,omitempty"`
	MoveLimit  int    `json:"moveLimit,omitempty"`
	Repetition int    `json:"repetition"`
}

// Clock is a time control: for the whole game, or else, if it has PerMoveMs, for each move.
type Clock struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
	// PerMoveMs is the time for a move. It is ShrinkMs less for each timed move that
	// the side has made, down to 500. With it, a request ignores InitialMs and
	// IncrementMs, and an answer gives them as PerMoveMs and 0.
	PerMoveMs int64 `json:"perMoveMs,omitempty"`
	ShrinkMs  int64 `json:"shrinkMs,omitempty"`
}

// Welcome answers hello.
type Welcome struct {
	Protocol int    `json:"protocol"`
	Token    string `json:"token"`
	Player   Player `json:"player"`
	// PublicName is the name that strangers see.
	PublicName string `json:"publicName"`
	// Matches are the unfinished matches in which the player has a seat.
	Matches []string `json:"matches"`
	// Build changes whenever the page's files do.
	Build string `json:"build"`
}

// Paired names the match that has ended a seek. That match's state comes next.
type Paired struct {
	Match string `json:"match"`
}

// Watchers counts a match's spectators on all nodes.
type Watchers struct {
	Match string `json:"match"`
	Count int    `json:"count"`
}
