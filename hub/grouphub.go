package hub

import (
	"errors"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	// A group reads its matches rather than following them, which bounds the
	// rate of its updates however fast they are played. Only a host needs the
	// boards; a result is announced by the node that stored it, and the slow
	// read is for when that node dies first.
	wallEvery    match.Millis = 750
	resultsEvery match.Millis = 5000
	// unattendedEvery is the same for a group that nobody follows.
	unattendedEvery match.Millis = 5 * 60 * 1000
)

var groupKind = kind[*record.Group]{decode: record.DecodeGroup, mend: mendGroup}

// groupHub runs one group for the sockets on this node.
type groupHub struct {
	held[*record.Group]
	followers map[*groupFollower]struct{}
	// running and seeking are the group's matches and queue as read at readAt.
	running []*record.Match
	seeking []queued
	readAt  match.Millis
	// reviewAt is when to read them again whatever else happens, if not 0.
	reviewAt match.Millis
	views    groupViews
}

func newGroupHub(s *Service, key string) *groupHub {
	return &groupHub{
		held:      held[*record.Group]{service: s, kind: &groupKind, key: key},
		followers: map[*groupFollower]struct{}{},
	}
}

func mendGroup(s *Service, held, stored *record.Group) *record.Group {
	if stored == nil && held.Status == group.Ended && held.EndedAt+millis(s.config.KeepMatches) <= s.link.Now()+recheck {
		return nil // deleted, not lost
	}
	if stored == nil || held.Actions > stored.Actions {
		return held
	}
	return nil
}

func (h *groupHub) begin(stale bool) {
	if h.held.begin(stale); stale {
		h.review()
	}
}

// notice leaves pairing to the node that made the change, but rereads soon,
// for the views and in case that node dies.
func (h *groupHub) notice(n store.Notice) {
	h.held.notice(n)
	h.reviewAt = earliest(h.reviewAt, h.readAt+retryAfter)
}

// review has the coming upkeep count results and pair members.
func (h *groupHub) review() { h.reviewAt = h.service.link.Now() }

func (h *groupHub) require() error {
	if err := h.refresh(); err != nil || h.exists() {
		return err
	}
	return errNoGroup
}

func (h *groupHub) open(f *groupFollower, g group.Group) error {
	g.CreatedAt = h.service.link.Now()
	if err := h.create(h.record(g)); err != nil {
		return err
	}
	h.attach(f)
	return nil
}

func (h *groupHub) enter(f *groupFollower) error {
	if err := h.change(func(g *group.Group, _ *store.Op) error { return g.Enter(f.session.player) }); err != nil {
		return err
	}
	if h.readAt == 0 || f.session.player.ID == h.value.Host {
		if err := h.advance(); err != nil {
			return err
		}
	}
	h.attach(f)
	return nil
}

func (h *groupHub) steer(f *groupFollower, s group.Steering) error {
	err := h.change(func(g *group.Group, _ *store.Op) error {
		return g.Steer(f.session.player.ID, s, h.service.link.Now())
	})
	if err == nil {
		h.review()
		h.show(f, true)
	}
	return err
}

func (h *groupHub) checkSeek(player string) error {
	if err := h.require(); err != nil {
		return err
	}
	return h.value.CheckSeek(player)
}

// change stores the group as edit leaves it, in one step with what edit adds to
// the swap. If another node gets there first, edit runs again.
func (h *groupHub) change(edit func(*group.Group, *store.Op) error) error {
	for {
		if err := h.require(); err != nil {
			return err
		}
		old, g, op := h.value, h.value.Clone(), &store.Op{}
		now := h.service.link.Now()
		g.Expire(now)
		if err := edit(&g, op); err != nil {
			return err
		}
		if g.Actions == old.Actions && len(op.Writes) == 0 && now < old.DueAt {
			return nil
		}
		next := h.record(g)
		if next.DueAt <= now {
			next = nil // ended, and kept long enough
		}
		if stored, err := h.swap(op, next); err != nil {
			return err
		} else if stored && next == nil {
			return errNoGroup
		} else if stored {
			op.Writes = op.Writes[:len(op.Writes)-1] // the last is this hub's own
			h.service.tellOwnHubs(op)
			return nil
		}
	}
}

func (h *groupHub) record(g group.Group) *record.Group {
	due := g.CreatedAt + group.Life
	if g.Status == group.Ended {
		due = g.EndedAt + millis(h.service.config.KeepMatches)
	}
	if len(g.Playing) > 0 {
		due = min(due, h.service.link.Now()+unattendedEvery)
	}
	return &record.Group{Group: g, DueAt: due}
}

// advance counts finished matches, cancels the seeks that can no longer be met
// and pairs the rest, all in one swap.
func (h *groupHub) advance() error {
	s := h.service
	var paired int
	err := h.change(func(g *group.Group, op *store.Op) (err error) {
		if err := h.tally(g); err != nil {
			return err
		}
		paired, err = h.pair(g, op)
		return err
	})
	if h.readAt = s.link.Now(); err != nil {
		h.reviewAt = h.readAt + retryAfter
		return err
	}
	if paired > 0 {
		s.metrics.started.WithLabelValues(string(match.InGroup)).Add(float64(paired))
		h.review() // to read the new boards
	}
	return nil
}

func (h *groupHub) tally(g *group.Group) error {
	ids := slices.Clone(g.Playing)
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = record.MatchPrefix + id
	}
	records, err := h.service.loadMending(keys)
	if err != nil {
		return err
	}
	h.running = nil
	for i, stored := range records {
		switch r, err := record.DecodeMatch(stored.Value); {
		case errors.Is(err, record.ErrNewer):
			return err
		case r == nil:
			g.Tally(ids[i], nil)
		case r.Status == match.Over:
			g.Tally(ids[i], &r.Match)
		default:
			h.running = append(h.running, r)
		}
	}
	return nil
}

func (h *groupHub) pair(g *group.Group, op *store.Op) (int, error) {
	s := h.service
	q, err := s.readQueue(g.ID)
	if err != nil {
		return 0, err
	}
	now := s.link.Now()
	var seekers []group.Seeker
	tickets := map[string]queued{}
	for _, t := range q.tickets {
		if id := t.Player.ID; g.CheckSeek(id) != nil {
			t.end(op, now, "")
		} else if !h.playing(id) {
			seekers, tickets[id] = append(seekers, group.Seeker{Player: id, Since: t.Since}), t
		}
	}
	pairings, again := g.Pair(seekers, now, func() string { return code.New(code.Match) })
	if h.seeking, h.reviewAt = q.tickets, again; q.silent {
		h.reviewAt = earliest(again, now+retryAfter)
	}
	for _, p := range pairings {
		setup := match.Setup{ID: p.Match, Kind: match.InGroup, Group: g.ID, Clock: g.Clock, Players: p.Players}
		if err := s.addPairing(op, setup, g.Rules, [2]queued{tickets[p.Players[0].ID], tickets[p.Players[1].ID]}); err != nil {
			return 0, err
		}
	}
	return len(pairings), nil
}

func (h *groupHub) playing(player string) bool {
	return slices.ContainsFunc(h.running, func(r *record.Match) bool { return occupies(r, player) })
}

// readDue is when the matches and the queue are next to be read.
func (h *groupHub) readDue() match.Millis {
	if !h.exists() {
		return h.reviewAt
	}
	due := earliest(h.reviewAt, h.value.DueAt)
	for f := range h.followers {
		if f.session.player.ID == h.value.Host && (h.value.Status != group.Ended || len(h.value.Playing) > 0) {
			return earliest(due, h.readAt+wallEvery)
		}
	}
	if len(h.value.Playing) > 0 {
		due = earliest(due, h.readAt+resultsEvery)
	}
	return due
}

func (h *groupHub) upkeep() (err error) {
	if due := h.readDue(); due != 0 && due <= h.service.link.Now() || h.following && !h.loaded {
		err = h.advance()
	}
	switch {
	case errors.Is(err, record.ErrNewer):
		h.dismiss(Outdated)
		h.reviewAt = 0
	case errors.Is(err, errNoGroup), errors.Is(err, record.ErrDamaged):
		h.reviewAt = 0
	}
	h.broadcast()
	return err
}

func (h *groupHub) rest() (wake match.Millis, stay bool) {
	if wake = h.readDue(); wake != 0 {
		wake = max(wake, h.readAt+minReadGap)
	}
	return earliest(wake, h.broadcastDue()), len(h.followers) > 0 || h.reviewAt != 0
}

// minReadGap keeps a hub whose reads fail from spinning.
const minReadGap match.Millis = 20

func (h *groupHub) dismiss(cause Cause) {
	for f := range h.followers {
		f.session.sink.Drop(cause)
	}
}
