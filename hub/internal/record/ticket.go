package record

import (
	"fmt"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// ticketLife is how long an ended ticket stays. While it does, its node can
// tell a seek that ended from one that the store lost.
const ticketLife match.Millis = 60_000

// Ticket is a player's one seek. It is stored under the player's id.
type Ticket struct {
	ID     string
	Player match.Player
	Node   string
	// Group, if set, stands instead of Rules and Clock.
	Group string
	Rules rules.Options
	Clock match.Clock
	// Since is the place in the queue, and MadeAt the time of this very seek.
	Since, MadeAt match.Millis
	// EndedAt is set once the ticket is cancelled, or paired into Match.
	EndedAt match.Millis
	Match   string
}

// Waiting reports whether the ticket exists and can still be paired.
func (t *Ticket) Waiting() bool { return t != nil && t.EndedAt == 0 }

// Ended returns the ticket paired into a match, or cancelled if that is empty.
func (t Ticket) Ended(now match.Millis, matchID string) *Ticket {
	t.EndedAt, t.Match = now, matchID
	return &t
}

// Expiry is when an ended ticket is to be deleted.
func (t *Ticket) Expiry() match.Millis { return t.EndedAt + ticketLife }

// Pool names the tickets that can be paired with this one.
func (t *Ticket) Pool() string {
	if t.Group != "" {
		return t.Group
	}
	r := t.Rules
	return fmt.Sprintf("%d/%s/%s/%d/%d/%d+%d", r.Points, r.First, r.Centre, r.MoveLimit, r.Repetition, t.Clock.Initial, t.Clock.Increment)
}

// Entries implements Record.
func (t *Ticket) Entries(dst []store.Entry, key string) []store.Entry {
	switch {
	case t == nil:
		return dst
	case !t.Waiting():
		return append(dst, store.Entry{Index: TicketsDue, Member: key, Score: int64(t.Expiry())})
	}
	return append(dst,
		store.Entry{Index: Queue(t.Pool()), Member: key, Score: int64(t.Since)},
		store.Entry{Index: OnNode(t.Node), Member: key})
}

// Encode implements Record.
func (t *Ticket) Encode() []byte { return encode(t, (*Ticket).layout) }

// DecodeTicket reads what Encode wrote.
func DecodeTicket(value []byte) (*Ticket, error) { return decode(value, (*Ticket).layout) }

func (t *Ticket) layout(c *codec) {
	text(c, &t.ID)
	playerLayout(c, &t.Player)
	text(c, &t.Node)
	if text(c, &t.Group); t.Group == "" {
		optionsLayout(c, &t.Rules)
		clockLayout(c, &t.Clock)
	}
	number(c, &t.Since)
	number(c, &t.MadeAt)
	number(c, &t.EndedAt)
	text(c, &t.Match)
}
