package grouphub

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

// Steering is a host's change, and whether a Swiss round is to start after it.
type Steering struct {
	group.Steering
	NextRound bool
}

// Steer makes a host's change, all of it or none.
func (hs *Hubs) Steer(f *subscriber.GroupFollower, steering Steering) error {
	steering.NewWatchKey = code.New(code.Watch)
	return hs.Ask(f.Key, func(h *Hub) error { return h.steer(f, steering) })
}

// CheckStop reports why a follower may not stop a match.
func (hs *Hubs) CheckStop(f *subscriber.GroupFollower, matchID string) error {
	return hs.check(f.Key, func(g *record.Group) error { return g.CheckStop(f.PlayerID(), matchID) })
}

func (h *Hub) steer(f *subscriber.GroupFollower, s Steering) error {
	var paired int
	err := h.change(func(g *group.Group, op *store.Op) (err error) {
		if err := g.Steer(f.PlayerID(), s.Steering, h.now()); err != nil {
			return err
		}
		if s.NextRound {
			paired, err = h.startRound(g, op)
			if err != nil {
				return err
			}
		}
		return h.applyMembership(g, op, s.Steering)
	})
	if err != nil {
		return err
	}
	if paired > 0 {
		h.hubs.config.Metrics.MatchesStarted(match.InGroup, paired)
	}
	// The answer should show the boards as the change has left them. But the change is
	// stored, so it is answered even if they cannot be read, and the upkeep tries again.
	_ = h.advance()
	h.answer(f)
	return nil
}

// applyMembership adds to a swap what a removal or a readmission means outside the
// group's own record.
func (h *Hub) applyMembership(g *group.Group, op *store.Op, s group.Steering) error {
	if s.Remove != "" && g.Member(s.Remove) == nil {
		if err := h.hubs.config.Queues.EndSeekInGroup(op, s.Remove, g.ID); err != nil {
			return err
		}
		withhold := func(m match.Match) match.Match { return m.WithholdName(s.Remove, group.RemovedName) }
		if err := h.editMatches(g, op, s.Remove, withhold); err != nil {
			return err
		}
	}
	if member := g.Member(s.Readmit); member != nil {
		restore := func(m match.Match) match.Match { return m.RestoreName(member.Player) }
		return h.editMatches(g, op, s.Readmit, restore)
	}
	return nil
}

// editMatches adds to a swap a change to each of a player's matches in the group.
func (h *Hub) editMatches(g *group.Group, op *store.Op, player string, edit func(match.Match) match.Match) error {
	// The group lists only its latest matches, and the player's indexes leave out
	// the aborted ones.
	keys, err := h.hubs.config.Catalog.FinishedSince(player, g.CreatedAt)
	if err != nil {
		return err
	}
	for _, id := range g.MatchIDs() {
		keys = append(keys, record.MatchKey(id))
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	records, err := h.hubs.config.Link.Load(keys...)
	if err != nil {
		return err
	}
	for i, stored := range records {
		old, err := record.DecodeMatch(stored.Value)
		if err != nil || old.Group != g.ID {
			continue
		}
		next := *old
		next.Match = edit(old.Match)
		if next.Equal(old) {
			continue
		}
		if err := record.Change(op, keys[i], stored.Tag, old, &next); err != nil {
			return err
		}
	}
	return nil
}
