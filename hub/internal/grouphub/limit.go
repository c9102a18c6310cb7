package grouphub

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/match"
)

// keepUnused is how long an ended group is kept if it has no results to show.
const keepUnused = millis.Hour

// deleteAt returns when an ended group leaves the store.
func (hs *Hubs) deleteAt(g *group.Group) match.Millis {
	hasResults := slices.ContainsFunc(g.Members, func(m group.Member) bool { return m.Wins+m.Draws+m.Losses > 0 })
	if hasResults || len(g.Finished) > 0 || len(g.Playing) > 0 {
		return g.EndedAt + hs.config.Keep
	}
	return g.EndedAt + min(hs.config.Keep, keepUnused)
}
