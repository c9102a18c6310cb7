package grouphub

import (
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

func (h *Hub) create(f *subscriber.GroupFollower, g group.Group) error {
	g.CreatedAt = h.now()
	first := &record.Group{Group: g, DueAt: h.dueAt(&g)}
	if err := h.replica.Create(&store.Op{}, first); err != nil {
		return err
	}
	h.attach(f)
	return nil
}

func (h *Hub) enter(f *subscriber.GroupFollower) error {
	err := h.change(func(g *group.Group, _ *store.Op) error { return g.Enter(f.Subscriber.Player) })
	if err != nil {
		return err
	}
	if h.viewerOf(f) == asHost {
		// A group that the first release made is not yet listed for its host.
		listing := h.replica.Value().HostEntry(f.Key)
		h.hubs.config.Link.Send(&store.Op{Add: []store.Entry{listing}})
	}
	// The first view needs the matches, and a host's needs them as they are now.
	if h.readAt == 0 || h.viewerOf(f) == asHost {
		if err := h.advance(); err != nil {
			return err
		}
	}
	h.attach(f)
	return nil
}

func (h *Hub) steer(f *subscriber.GroupFollower, steering group.Steering) error {
	err := h.change(func(g *group.Group, _ *store.Op) error { return g.Steer(f.PlayerID(), steering, h.now()) })
	if err != nil {
		return err
	}
	h.advanceSoon()
	h.answer(f)
	return nil
}

// fresh returns the group as the store has it now.
func (h *Hub) fresh() (*record.Group, error) {
	if err := h.replica.Refresh(); err != nil {
		return nil, err
	}
	if !h.replica.Exists() {
		return nil, refusal.NoGroup
	}
	return h.replica.Value(), nil
}

// change stores the group as edit leaves it, in one step with whatever edit adds
// to the swap. If another node wrote first, edit runs again on that node's group.
func (h *Hub) change(edit func(*group.Group, *store.Op) error) error {
	for {
		old, err := h.fresh()
		if err != nil {
			return err
		}
		now := h.now()
		next, op := old.Clone(), &store.Op{}
		next.Expire(now)
		if err := edit(&next.Group, op); err != nil {
			return err
		}
		unchanged := next.Actions == old.Actions && len(op.Writes) == 0
		if unchanged && now < old.DueAt {
			return nil
		}
		next.DueAt = h.dueAt(&next.Group)
		if next.DueAt <= now {
			next = nil // the group has ended, and has been kept long enough
		}

		stored, err := h.replica.Swap(op, next)
		switch {
		case err != nil:
			return err
		case !stored:
			continue
		case next == nil:
			return refusal.NoGroup
		}
		// The last write is the group's own. The others belong to other hubs.
		op.Writes = op.Writes[:len(op.Writes)-1]
		h.hubs.config.Stored(op)
		return nil
	}
}

// dueAt returns when the sweeper must check the group, if no hub follows it.
func (h *Hub) dueAt(g *group.Group) match.Millis {
	at := g.CreatedAt + group.Life
	if g.Status == group.Ended {
		at = g.EndedAt + h.hubs.config.Keep
	}
	if len(g.Playing) > 0 {
		at = min(at, h.now()+unattendedEvery)
	}
	return at
}
