package record

import (
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// Group is a group, and when it next needs a look.
type Group struct {
	group.Group
	DueAt match.Millis
}

// Entries implements Record.
func (g *Group) Entries(dst []store.Entry, key string) []store.Entry {
	if g == nil {
		return dst
	}
	return append(dst, store.Entry{Index: Due, Member: key, Score: int64(g.DueAt)})
}

// Encode implements Record.
func (g *Group) Encode() []byte { return encode(g, (*Group).layout) }

// DecodeGroup reads what Encode wrote.
func DecodeGroup(value []byte) (*Group, error) { return decode(value, (*Group).layout) }

var groupStatuses = []group.Status{group.Paused, group.Open, group.Ended}

func (g *Group) layout(c *codec) {
	text(c, &g.ID)
	text(c, &g.Host)
	number(c, &g.Actions)
	choice(c, &g.Status, groupStatuses)
	optionsLayout(c, &g.Rules)
	clockLayout(c, &g.Clock)
	flag(c, &g.Locked)
	flag(c, &g.HideStandings)
	number(c, &g.CreatedAt)
	number(c, &g.EndedAt)
	number(c, &g.DueAt)
	number(c, &g.Entered)
	for i := range list(c, &g.Members) {
		memberLayout(c, &g.Members[i])
	}
	for i := range list(c, &g.Removed) {
		text(c, &g.Removed[i])
	}
	for i := range list(c, &g.Playing) {
		text(c, &g.Playing[i])
	}
}

func memberLayout(c *codec, m *group.Member) {
	playerLayout(c, &m.Player)
	for _, n := range [...]*int{&m.Number, &m.Wins, &m.Draws, &m.Losses, &m.Whites} {
		number(c, n)
	}
	number(c, &m.PairedAt)
	for i := range list(c, &m.Met) {
		number(c, &m.Met[i])
	}
}
