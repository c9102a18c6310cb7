package group

import (
	"cmp"
	"slices"

	"github.com/mutorere/mutorere/match"
)

const (
	// patience is how long two members who have met wait for somebody fresher.
	patience match.Millis = 3000
	// maxMet is how many opponents a member remembers: a whole class.
	maxMet = 40
)

// Seeker is a member who has been free to play since a given time.
type Seeker struct {
	Player string
	Since  match.Millis
}

// Pairing is a new match's id and its players, White first.
type Pairing struct {
	Match   string
	Players [2]match.Player
}

type candidate struct {
	*Member
	since match.Millis
}

// Pair pairs seekers and notes their matches as Playing. Whoever has gone
// longest without a match chooses first, so nobody is left over twice running.
// It also returns when to try again for two who are kept waiting, or 0.
func (g *Group) Pair(seekers []Seeker, now match.Millis, newID func() string) (pairings []Pairing, again match.Millis) {
	if g.Status != Open {
		return nil, 0
	}
	var line []candidate
	for _, s := range seekers {
		if member := g.Member(s.Player); member != nil {
			line = append(line, candidate{member, s.Since})
		}
	}
	slices.SortStableFunc(line, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.PairedAt, b.PairedAt), cmp.Compare(a.since, b.since))
	})
	for len(line) >= 2 {
		first, rest := line[0], line[1:]
		partner := slices.MinFunc(rest, func(a, b candidate) int { return first.staleness(a.Member) - first.staleness(b.Member) })
		until := min(first.since, partner.since) + patience
		if len(rest) == 1 && now < until && g.hasFresher(first.Member, partner.Member) {
			return pairings, until
		}
		line = slices.DeleteFunc(rest, func(c candidate) bool { return c == partner })
		pairings = append(pairings, g.seat(first.Member, partner.Member, now, newID()))
	}
	return pairings, 0
}

// staleness is 0 for somebody new, and highest for the last opponent.
func (m *Member) staleness(other *Member) int { return slices.Index(m.Met, other.Number) + 1 }

func (g *Group) hasFresher(m, than *Member) bool {
	return slices.ContainsFunc(g.Members, func(other Member) bool {
		return other.Number != m.Number && m.staleness(&other) < m.staleness(than)
	})
}

func (g *Group) seat(white, black *Member, now match.Millis, id string) Pairing {
	if white.Whites > black.Whites {
		white, black = black, white
	}
	white.Whites++
	white.meet(black, now)
	black.meet(white, now)
	g.Playing = append(g.Playing, id)
	g.Actions++
	return Pairing{Match: id, Players: [2]match.Player{white.Player, black.Player}}
}

func (m *Member) meet(other *Member, now match.Millis) {
	met := slices.DeleteFunc(slices.Clone(m.Met), func(n int) bool { return n == other.Number })
	met = append(met, other.Number)
	m.Met, m.PairedAt = met[max(0, len(met)-maxMet):], now
}
