package grouphub

import (
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// Erase takes a player's name out of a group, and ends the group if they host it.
func (hs *Hubs) Erase(key string, p match.Player) error {
	return hs.Ask(key, func(h *Hub) error {
		h.advanceSoon()
		return h.change(func(g *group.Group, _ *store.Op) error {
			g.Erase(p, h.now())
			return nil
		})
	})
}

// withErasuresOf returns a copy of a group that lacks the names which another has erased.
func (hs *Hubs) withErasuresOf(g, other *record.Group) *record.Group {
	merged := g.Clone()
	for _, p := range other.Erased {
		merged.Erase(p, hs.config.Link.Now())
	}
	return merged
}
