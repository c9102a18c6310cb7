package group

import (
	"cmp"
	"slices"

	"github.com/mutorere/mutorere/match"
)

// RemovedName is shown in place of the name of a member whom the host has removed.
const RemovedName = "Removed player"

var (
	errNotHost  = notAllowed("", "Only the host can steer the group.")
	errNoMember = match.Refusal{Code: "not_found", Message: "No member of the group has that id."}
)

// Steering is a host's change. Its zero fields change nothing.
type Steering struct {
	Status                       Status
	Remove, Readmit              string
	Locked, HideStandings, Share *bool
	// NewWatchKey becomes the key of the watch link, if Share makes one.
	NewWatchKey string
}

// Steer applies a host's change. After an error the group may be partly changed, and
// must be discarded.
func (g *Group) Steer(player string, s Steering, now match.Millis) error {
	if player != g.Host {
		return errNotHost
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
	if err := g.remove(s.Remove); err != nil {
		return err
	}
	if err := g.readmit(s.Readmit); err != nil {
		return err
	}
	if s.Locked != nil {
		g.Locked = *s.Locked
	}
	if s.HideStandings != nil {
		g.HideStandings = *s.HideStandings
	}
	switch {
	case s.Share == nil:
	case *s.Share:
		g.WatchKey = cmp.Or(g.WatchKey, s.NewWatchKey)
	default:
		g.WatchKey = ""
	}
	g.Actions++
	return nil
}

func (g *Group) remove(player string) error {
	if player == "" || slices.Contains(g.Removed, player) {
		return nil
	}
	member := g.Member(player)
	if member == nil {
		return errNoMember
	}
	g.Former = keepLast(append(g.Former, *member), maxFormer)
	g.Removed = keepLast(append(g.Removed, player), maxRemoved)
	g.Members = without(g.Members, player)
	return nil
}

func (g *Group) readmit(player string) error {
	if player == "" || g.Member(player) != nil {
		return nil
	}
	if !slices.Contains(g.Removed, player) {
		return errNoMember
	}
	g.Removed = slices.DeleteFunc(g.Removed, func(id string) bool { return id == player })
	former := find(g.Former, player)
	if former == nil {
		return nil // their results were not kept, so they enter as a newcomer
	}
	if len(g.Members) >= maxMembers {
		return errFull
	}
	g.Members = append(g.Members, *former)
	slices.SortFunc(g.Members, func(a, b Member) int { return cmp.Compare(a.Number, b.Number) })
	g.Former = without(g.Former, player)
	return nil
}

func without(members []Member, player string) []Member {
	return slices.DeleteFunc(members, func(m Member) bool { return m.Player.ID == player })
}

// CheckStop returns the reason why a player may not stop a match, or nil if they may.
// A match that has just finished passes, and stopping it changes nothing.
func (g *Group) CheckStop(player, matchID string) error {
	switch {
	case player != g.Host:
		return errNotHost
	case !slices.Contains(g.MatchIDs(), matchID):
		return match.Refusal{Code: "not_found", Message: "The group has no match with that id."}
	}
	return nil
}

// MatchIDs returns the matches being played, and the finished ones that are listed.
func (g *Group) MatchIDs() []string {
	ids := slices.Clone(g.Playing)
	for _, finished := range g.Finished {
		ids = append(ids, finished.Match)
	}
	return ids
}
