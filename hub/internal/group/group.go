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
	// maxRemoved bounds how many removed players are kept out. The oldest is forgotten first.
	maxRemoved = 1000
)

// Status says whether members are being paired.
type Status string

const (
	// Paused means that members may enter and wait, but nobody is paired.
	Paused Status = "paused"
	// Open means that waiting members are paired.
	Open Status = "open"
	// Ended means that nobody enters or is paired. It is final.
	Ended Status = "ended"
)

// Member is a player in a group.
type Member struct {
	Player match.Player
	// Number is the member's place in the order of arrival, never reused.
	Number              int
	Wins, Draws, Losses int
	// Whites counts the matches in which the member was given White.
	Whites int
	// PairedAt is when the member's latest match was made, or 0.
	PairedAt match.Millis
	// Met holds the Numbers of recent opponents, the latest last.
	Met []int
}

// Group is a class or a club. Its methods change it in place, and it has no lock.
// Once a group is shared, everybody only reads it, and changes are made to a Clone.
type Group struct {
	ID, Host string
	// Actions counts the changes. When the store has lost data and two copies of a
	// group disagree, it shows which copy has seen more.
	Actions               int
	Status                Status
	Rules                 rules.Options
	Clock                 match.Clock
	Locked, HideStandings bool
	CreatedAt, EndedAt    match.Millis

	// Entered counts the members that there have ever been, and so gives each a Number.
	Entered int
	Members []Member
	// Removed holds the ids of the players whom the host removed, who may not return.
	Removed []string
	// Playing holds the matches whose results are not yet in the standings.
	Playing []string
}

// Clone returns a copy that can be changed. The members' Met lists are shared with
// the original, because they are replaced and never changed in place.
func (g Group) Clone() Group {
	g.Members = slices.Clone(g.Members)
	g.Removed = slices.Clone(g.Removed)
	g.Playing = slices.Clone(g.Playing)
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

// Enter makes a player a member, or gives a member their new name. The host may
// always enter, and does not become a member.
func (g *Group) Enter(p match.Player) error {
	if p.ID == g.Host {
		return nil
	}
	if member := g.Member(p.ID); member != nil {
		if member.Player != p && g.Status != Ended {
			member.Player = p
			g.Actions++
		}
		return nil
	}
	switch {
	case slices.Contains(g.Removed, p.ID):
		return notAllowed("removed", "The host removed you from this group.")
	case g.Status == Ended:
		return errEnded
	case g.Locked:
		return notAllowed("locked", "The host has closed this group to newcomers.")
	case len(g.Members) >= maxMembers:
		return match.Refusal{Code: "room_full", Message: fmt.Sprintf("This group already has %d members.", maxMembers)}
	}
	g.Entered++
	g.Members = append(g.Members, Member{Player: p, Number: g.Entered})
	g.Actions++
	return nil
}

// CheckSeek returns the reason why a player may not wait to be paired, or nil if they may.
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

// Steer applies a host's change. After an error the group may be partly changed, and
// must be discarded.
func (g *Group) Steer(player string, s Steering, now match.Millis) error {
	if player != g.Host {
		return notAllowed("", "Only the host can steer the group.")
	}
	if s.Status != "" && s.Status != g.Status {
		if g.Status == Ended {
			return errEnded
		}
		g.Status = s.Status
		if g.Status == Ended {
			g.EndedAt = now
		}
	}
	if s.Remove != "" && !slices.Contains(g.Removed, s.Remove) {
		if g.Member(s.Remove) == nil {
			return match.Refusal{Code: "not_found", Message: "No member of the group has that id."}
		}
		g.Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Player.ID == s.Remove })
		g.Removed = append(g.Removed, s.Remove)
		g.Removed = keepLast(g.Removed, maxRemoved)
	}
	if s.Locked != nil {
		g.Locked = *s.Locked
	}
	if s.HideStandings != nil {
		g.HideStandings = *s.HideStandings
	}
	g.Actions++
	return nil
}

// keepLast returns the last n values of a list, or all of them if there are fewer.
func keepLast[T any](list []T, n int) []T {
	return list[max(0, len(list)-n):]
}

// Expire ends a group that has run its time.
func (g *Group) Expire(now match.Millis) {
	if g.Status != Ended && now >= g.CreatedAt+Life {
		g.Status = Ended
		g.EndedAt = now
		g.Actions++
	}
}

// Tally adds a match's result to the standings and removes the match from Playing,
// so a second call does nothing. A nil match is one that the store no longer has.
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

// Standings returns the members, best first: by points, then by more wins, then by
// fewer losses, then in order of arrival.
func (g *Group) Standings() []Member {
	return slices.SortedStableFunc(slices.Values(g.Members), func(a, b Member) int {
		return cmp.Or(
			cmp.Compare(b.points(), a.points()),
			cmp.Compare(b.Wins, a.Wins),
			cmp.Compare(a.Losses, b.Losses))
	})
}

// points counts two for a win and one for a draw.
func (m *Member) points() int { return 2*m.Wins + m.Draws }
