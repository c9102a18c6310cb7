package grouphub

import (
	"errors"

	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/replica"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

// A group reads its matches at intervals, rather than following them. That bounds
// the rate of its updates, however fast they are played.
const (
	// wallEvery is the interval while the host, who sees the boards, is here.
	wallEvery match.Millis = 750
	// resultsEvery is the interval otherwise. The node that stores a result has the
	// group count it at once, so this matters only if that node dies first.
	resultsEvery = 5 * millis.Second
	// unattendedEvery is the same, through the sweeper, for a group that nobody follows.
	unattendedEvery = 5 * millis.Minute
	// retryIn is the wait after a failure, or for word of another node.
	retryIn match.Millis = 500
	// minReadGap keeps a hub whose reads fail from spinning.
	minReadGap match.Millis = 20
)

// Hub runs one group for the sockets on this node. It is an actor: only its own
// turns use it, so it has no lock.
type Hub struct {
	hubs      *Hubs
	replica   replica.Replica[*record.Group]
	followers map[*subscriber.GroupFollower]struct{}

	// running and seeking are the group's matches and its queue, as read at readAt.
	running []*record.Match
	seeking []record.StoredTicket
	readAt  match.Millis
	// advanceAt is a time by which to advance, besides the usual intervals.
	advanceAt match.Millis

	views views
}

func (hs *Hubs) newHub(key string) *Hub {
	return &Hub{hubs: hs, replica: replica.New(&hs.replicas, key), followers: map[*subscriber.GroupFollower]struct{}{}}
}

func (h *Hub) now() match.Millis { return h.hubs.config.Link.Now() }

// advanceSoon has the upkeep at the end of this turn advance the group.
func (h *Hub) advanceSoon() { h.advanceAt = h.now() }

// BeginTurn implements actor.Actor.
func (h *Hub) BeginTurn() { h.replica.BeginTurn() }

// Invalidate implements actor.Actor.
func (h *Hub) Invalidate() {
	h.replica.Invalidate()
	h.advanceSoon()
}

// Notice implements replica.Hub. The node that made the change does the pairing.
// This one advances a little later, for its views and in case that node dies.
func (h *Hub) Notice(n store.Notice) {
	h.replica.Notice(n)
	h.advanceAt = millis.Earliest(h.advanceAt, h.readAt+retryIn)
}

// EndTurn implements actor.Actor.
func (h *Hub) EndTurn() (actor.Rest, error) {
	err := h.Upkeep()
	wakeAt := h.nextAdvanceAt()
	if wakeAt != millis.Never {
		wakeAt = max(wakeAt, h.readAt+minReadGap)
	}
	wakeAt = millis.Earliest(wakeAt, h.nextBroadcastAt())
	stay := len(h.followers) > 0 || h.advanceAt != millis.Never
	return actor.Rest{Stay: stay, WakeIn: millis.Until(wakeAt, h.now())}, err
}

// Retire implements actor.Actor.
func (h *Hub) Retire() { h.replica.Close() }

// Crash implements actor.Actor.
func (h *Hub) Crash() { h.dropFollowers(subscriber.Broken) }

func (h *Hub) dropFollowers(cause subscriber.Cause) {
	for f := range h.followers {
		f.Subscriber.Drop(cause)
	}
}

// Upkeep implements replica.Hub.
func (h *Hub) Upkeep() error {
	var err error
	if h.replica.State() == replica.Stale || millis.Reached(h.nextAdvanceAt(), h.now()) {
		err = h.advance()
	}
	// Trying again cures none of these errors.
	switch {
	case errors.Is(err, record.ErrNewer):
		h.dropFollowers(subscriber.Outdated)
		h.advanceAt = millis.Never
	case errors.Is(err, refusal.NoGroup), errors.Is(err, record.ErrDamaged):
		h.advanceAt = millis.Never
	}
	h.broadcast()
	return err
}

// nextAdvanceAt returns when the matches and the queue are next to be read.
func (h *Hub) nextAdvanceAt() match.Millis {
	g := h.replica.Value()
	if g == nil {
		return h.advanceAt
	}
	at := millis.Earliest(h.advanceAt, g.DueAt)
	hasMatches := len(g.Playing) > 0
	switch {
	case h.hostIsHere() && (hasMatches || g.Status != group.Ended):
		return millis.Earliest(at, h.readAt+wallEvery)
	case hasMatches:
		return millis.Earliest(at, h.readAt+resultsEvery)
	}
	return at
}

func (h *Hub) hostIsHere() bool {
	for f := range h.followers {
		if h.viewerOf(f) == asHost {
			return true
		}
	}
	return false
}
