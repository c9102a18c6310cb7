package group

import (
	"slices"

	"github.com/mutorere/mutorere/match"
)

// maxErased bounds the list of erased players. It is above the number of names that a group holds.
const maxErased = 1000

// HasErased reports whether a player has been erased from the group.
func (g *Group) HasErased(player string) bool {
	return slices.ContainsFunc(g.Erased, func(p match.Player) bool { return p.ID == player })
}

// Erase shows p.Name in place of a member's own from now on. If p is the host, the
// group ends and loses its title, which may name them.
func (g *Group) Erase(p match.Player, now match.Millis) {
	member, former := g.Member(p.ID), find(g.Former, p.ID)
	isHost := g.Host == p.ID
	if g.HasErased(p.ID) || member == nil && former == nil && !isHost {
		return
	}
	for _, m := range []*Member{member, former} {
		if m != nil {
			m.Player.Name = p.Name
		}
	}
	if isHost {
		g.Title = ""
	}
	if isHost && g.Status != Ended {
		g.Status, g.EndedAt = Ended, now
	}
	g.Erased = keepLast(append(g.Erased, p), maxErased)
	g.Actions++
}

// Players returns the ids of the host, the members and the former members.
func (g *Group) Players() []string {
	ids := []string{g.Host}
	for _, member := range slices.Concat(g.Members, g.Former) {
		ids = append(ids, member.Player.ID)
	}
	return ids
}
