package grouphub

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// showNamesInMatches adds to a swap whatever keeps the names in a group's matches the
// same as those on its wall. One member's change can renumber their namesakes too.
func (h *Hub) showNamesInMatches(op *store.Op, old, next *group.Group) error {
	var removed, players []string
	for _, member := range old.Members {
		if next.Member(member.Player.ID) == nil {
			removed = append(removed, member.Player.ID)
		}
	}
	renamed := next.RenamedSince(old)
	for _, p := range renamed {
		players = append(players, p.ID)
	}
	players = append(players, removed...)
	if len(players) == 0 {
		return nil
	}
	matches, err := h.matchesOf(old, players)
	if err != nil {
		return err
	}
	for _, m := range matches {
		edited := *m.Match
		for _, player := range removed {
			edited.Match = edited.WithholdName(player, group.RemovedName)
		}
		for _, p := range renamed {
			edited.Match = edited.Rename(p)
		}
		if edited.Equal(m.Match) {
			continue
		}
		if err := record.Change(op, record.MatchKey(m.ID), m.tag, m.Match, &edited); err != nil {
			return err
		}
	}
	return nil
}

// storedMatch is a match as it was read, with what a swap needs to replace it.
type storedMatch struct {
	*record.Match
	tag store.Tag
}

// matchesOf returns the players' matches in the group, and the rematches that those lead to.
func (h *Hub) matchesOf(g *group.Group, players []string) ([]storedMatch, error) {
	keys, err := h.matchKeys(g, players)
	if err != nil {
		return nil, err
	}
	loaded := map[string]storedMatch{}
	if err := h.loadMatches(loaded, keys...); err != nil {
		return nil, err
	}
	var found []storedMatch
	for _, key := range keys {
		m, exists := loaded[key]
		hasSeat := func(player string) bool { return m.Plays(player) != [2]bool{} }
		if exists && m.Group == g.ID && slices.ContainsFunc(players, hasSeat) {
			found = append(found, m)
		}
	}
	// The list grows as it is read, so a series is followed to its end.
	for i := 0; i < len(found); i++ {
		next := found[i].Next
		if next == "" || slices.ContainsFunc(found, func(m storedMatch) bool { return m.ID == next }) {
			continue
		}
		key := record.MatchKey(next)
		if _, known := loaded[key]; !known {
			// No list has a rematch that was aborted.
			if err := h.loadMatches(loaded, key); err != nil {
				return nil, err
			}
		}
		if rematch, exists := loaded[key]; exists {
			found = append(found, rematch)
		}
	}
	return found, nil
}

// matchKeys lists, among others, every match that the group has paired for the players.
// It needs two sources: the group lists only its latest matches, and a player's
// indexes leave out the aborted ones.
func (h *Hub) matchKeys(g *group.Group, players []string) ([]string, error) {
	var keys []string
	for _, id := range g.MatchIDs() {
		keys = append(keys, record.MatchKey(id))
	}
	for _, player := range players {
		own, err := h.hubs.config.Catalog.MatchesSince(player, g.CreatedAt)
		if err != nil {
			return nil, err
		}
		keys = append(keys, own...)
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

// loadMatches adds to a map those of the keys' matches that exist and can be read.
func (h *Hub) loadMatches(loaded map[string]storedMatch, keys ...string) error {
	records, err := h.hubs.config.Link.Load(keys...)
	if err != nil {
		return err
	}
	for i, stored := range records {
		if r, err := record.DecodeMatch(stored.Value); err == nil {
			loaded[keys[i]] = storedMatch{Match: r, tag: stored.Tag}
		}
	}
	return nil
}
