package record

import "github.com/mutorere/mutorere/match"

// noShowsLife is how long a player's part in a no-show is remembered.
const noShowsLife match.Millis = 24 * 60 * 60 * 1000

// These begin the keys of signals. No record has such a key.
const (
	// NoShowPrefix is followed by a player who did not show up. The payload is the match's id.
	NoShowPrefix = "noshow:"
	// NoShowFromPrefix is followed by that match's id. The payload is a digest of the
	// player's address.
	NoShowFromPrefix = "noshowfrom:"
)

// NoShows is what a player's record holds of the public matches in which they, or
// their opponent, never made a first move.
type NoShows struct {
	// InARow counts the player's own, up to the latest, which was in Match at At.
	InARow int
	Match  string
	At     match.Millis
	// Avoids names the opponent in the latest no-show, whichever of them was absent.
	Avoids Avoidance
}

// Avoidance keeps a player from being paired with another for a while.
type Avoidance struct {
	Player string
	Until  match.Millis
}

// Expiry is when the no-shows are to be forgotten.
func (n NoShows) Expiry() match.Millis { return n.Avoids.Until + noShowsLife }

func noShowsLayout(c *codec, n *NoShows) {
	number(c, &n.InARow)
	text(c, &n.Match)
	number(c, &n.At)
	avoidanceLayout(c, &n.Avoids)
}

func avoidanceLayout(c *codec, a *Avoidance) {
	text(c, &a.Player)
	number(c, &a.Until)
}
