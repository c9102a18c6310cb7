// Package group holds the rules of a class or a club: who belongs, who plays
// whom, and the standings. It does no I/O.
package group

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

const (
	maxMembers = 200
	// Life is how long a group runs before it ends by itself.
	Life match.Millis = 24 * 60 * 60 * 1000
	// maxRemoved bounds the ids that are kept out; the oldest is forgotten first.
	maxRemoved = 1000
)

// Status says whether members are being paired.
type Status string

// The statuses. Ended is final.
const (
	Paused Status = "paused"
	Open   Status = "open"
	Ended  Status = "ended"
)

// Member is a player in a group.
type Member struct {
	Player match.Player
	// Number is the member's place in the order of arrival, never reused.
	Number              int
	Wins, Draws, Losses int
	Whites              int
	PairedAt            match.Millis
	// Met holds the Numbers of recent opponents, the latest last.
	Met []int
}

// Group is changed in place, so change only a Clone of one that is shared.
type Group struct {
	ID, Host string
	// Actions counts changes. It decides between two histories of one group.
	Actions               int
	Status                Status
	Rules                 rules.Options
	Clock                 match.Clock
	Locked, HideStandings bool
	CreatedAt, EndedAt    match.Millis

	Entered int
	Members []Member
	Removed []string
	// Playing holds the matches whose results are not yet in the standings.
	Playing []string
}

// Clone returns a copy that can be changed.
func (g Group) Clone() Group {
	g.Members, g.Removed, g.Playing = slices.Clone(g.Members), slices.Clone(g.Removed), slices.Clone(g.Playing)
	return g
}

// Member returns the member who is that player, or nil.
func (g *Group) Member(player string) *Member {
	for i := range g.Members {
		if g.Members[i].Player.ID == player {
			return &g.Members[i]
		}
	}
	return nil
}

func notAllowed(reason, message string) error {
	return match.Refusal{Code: "not_allowed", Reason: reason, Message: message}
}

var errEnded = notAllowed("ended", "This group has ended.")

// Enter makes a player a member, or gives a member their new name.
func (g *Group) Enter(p match.Player) error {
	member := g.Member(p.ID)
	switch {
	case p.ID == g.Host, member != nil && (member.Player == p || g.Status == Ended):
		return nil
	case member != nil:
		member.Player = p
	case slices.Contains(g.Removed, p.ID):
		return notAllowed("removed", "The host removed you from this group.")
	case g.Status == Ended:
		return errEnded
	case g.Locked:
		return notAllowed("locked", "The host has closed this group to newcomers.")
	case len(g.Members) >= maxMembers:
		return match.Refusal{Code: "room_full", Message: fmt.Sprintf("This group already has %d members.", maxMembers)}
	default:
		g.Entered++
		g.Members = append(g.Members, Member{Player: p, Number: g.Entered})
	}
	g.Actions++
	return nil
}

// CheckSeek reports why a player may not wait to be paired.
func (g *Group) CheckSeek(player string) error {
	switch {
	case g.Status == Ended:
		return errEnded
	case g.Member(player) == nil:
		return notAllowed("", "Only a member of the group can be paired in it.")
	}
	return nil
}

// Steering is a host's change. Its zero fields change nothing.
type Steering struct {
	Status                Status
	Remove                string
	Locked, HideStandings *bool
}

// Steer makes all of a host's change. After an error the group is to be discarded.
func (g *Group) Steer(player string, s Steering, now match.Millis) error {
	if player != g.Host {
		return notAllowed("", "Only the host can steer the group.")
	}
	if s.Status != "" && s.Status != g.Status {
		if g.Status == Ended {
			return errEnded
		}
		if g.Status = s.Status; s.Status == Ended {
			g.EndedAt = now
		}
	}
	if s.Remove != "" && !slices.Contains(g.Removed, s.Remove) {
		if g.Member(s.Remove) == nil {
			return match.Refusal{Code: "not_found", Message: "No member of the group has that id."}
		}
		g.Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Player.ID == s.Remove })
		g.Removed = append(g.Removed[max(0, len(g.Removed)+1-maxRemoved):], s.Remove)
	}
	g.Locked = *cmp.Or(s.Locked, &g.Locked)
	g.HideStandings = *cmp.Or(s.HideStandings, &g.HideStandings)
	g.Actions++
	return nil
}

// Expire ends a group that has run its time.
func (g *Group) Expire(now match.Millis) {
	if g.Status != Ended && now >= g.CreatedAt+Life {
		g.Status, g.EndedAt = Ended, now
		g.Actions++
	}
}

// Tally moves a match from Playing into the standings, and so counts it once.
// A nil match is one that the store no longer has.
func (g *Group) Tally(id string, m *match.Match) {
	i := slices.Index(g.Playing, id)
	if i < 0 {
		return
	}
	g.Playing = slices.Delete(g.Playing, i, i+1)
	g.Actions++
	if m == nil {
		return
	}
	for side, seat := range m.Seats {
		member := g.Member(seat.Player.ID)
		if member == nil {
			continue
		}
		switch m.Outcome(rules.Side(side)) {
		case match.Won:
			member.Wins++
		case match.Drawn:
			member.Draws++
		case match.Lost:
			member.Losses++
		case match.Uncounted:
		}
	}
}

// Standings returns the members, best first. A win is worth two draws.
func (g *Group) Standings() []Member {
	return slices.SortedStableFunc(slices.Values(g.Members), func(a, b Member) int {
		return cmp.Or(2*b.Wins+b.Draws-2*a.Wins-a.Draws, b.Wins-a.Wins, a.Losses-b.Losses)
	})
}
