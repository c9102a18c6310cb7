package record

import (
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// PlayerPrefix begins the key of a player's record.
const PlayerPrefix = "p:"

// playerLife is how long a player's record outlasts their last match: a year,
// even if it is a leap year.
const playerLife match.Millis = 366 * 24 * 60 * 60 * 1000

// PlayersDue holds every player's record, by when it or its no-shows are to be
// deleted. It is apart from Due, whose size counts against the limit on stored
// matches.
var PlayersDue = store.Index{Kind: "due", Of: "players"}

// PlayerKey returns the key of a player's record.
func PlayerKey(player string) string { return PlayerPrefix + player }

// Totals counts a player's results.
type Totals struct {
	Wins, Draws, Losses int
}

// Add counts more matches of one outcome.
func (t *Totals) Add(outcome match.Outcome, matches int) {
	switch outcome {
	case match.Won:
		t.Wins += matches
	case match.Drawn:
		t.Draws += matches
	case match.Lost:
		t.Losses += matches
	case match.Uncounted:
	}
}

// Player is what is kept of a player beyond their stored matches.
type Player struct {
	// Totals holds the results of the matches that have been deleted.
	Totals
	// LastMatchAt is when the player is last known to have played.
	LastMatchAt match.Millis
	NoShows     NoShows

	unknown unknownTags
}

// Expiry is when the record is to be deleted, unless the player has played since.
func (p *Player) Expiry() match.Millis { return p.LastMatchAt + playerLife }

// Entries implements Record.
func (p *Player) Entries(key string) []store.Entry {
	if p == nil {
		return nil
	}
	due := p.Expiry()
	if p.NoShows != (NoShows{}) {
		due = p.NoShows.Expiry()
	}
	return []store.Entry{{Index: PlayersDue, Member: key, Score: int64(due)}}
}

var playerFormat = format[Player]{
	plain: 1, fixedFields: (*Player).fixedFields,
	tagged: 2, taggedFields: (*Player).taggedFields,
}

// Encode implements Record.
func (p *Player) Encode() ([]byte, error) { return playerFormat.encode(p) }

// DecodePlayer reads what Encode wrote.
func DecodePlayer(value []byte) (*Player, error) { return playerFormat.decode(value) }

// taggedFields is where a new field of a player goes.
func (p *Player) taggedFields(t *tail) {
	taggedValue(t, 1, &p.NoShows, noShowsLayout)
	t.keepUnknown(&p.unknown)
}

func (p *Player) fixedFields(c *codec) {
	number(c, &p.Wins)
	number(c, &p.Draws)
	number(c, &p.Losses)
	number(c, &p.LastMatchAt)
}
