// Package grouphub runs the hub of each group that is followed on this node.
// Package group holds a group's rules; this package stores and sends the outcome.
package grouphub

import (
	"log/slog"

	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/catalog"
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/limits"
	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/metrics"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/replica"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// Queues is what a group needs of matchmaking.
type Queues interface {
	ReadQueue(name string) (record.Waiting, error)
	AddPairing(op *store.Op, setup match.Setup, tickets [2]record.StoredTicket) error
}

// Config is all that the group hubs use.
type Config struct {
	Link    *link.Link
	Log     *slog.Logger
	Metrics *metrics.Metrics
	Limits  *limits.Limits
	Catalog *catalog.Catalog
	Pool    *actor.Pool
	Queues  Queues

	// Keep is how long an ended group stays in the store.
	Keep match.Millis
	// Stored tells this node's hubs of a swap that changed their records. It must not block.
	Stored func(*store.Op)
}

// Hubs holds this node's group hubs. It is safe for concurrent use. Its methods
// that return an error wait for a hub, so no hub may call them.
type Hubs struct {
	replica.Directory[*Hub]
	config   Config
	replicas replica.Config[*record.Group]
}

// New returns a directory with no hubs yet.
func New(c Config) *Hubs {
	hubs := &Hubs{config: c}
	hubs.replicas = replica.Config[*record.Group]{
		Link: c.Link, Log: c.Log, Metrics: c.Metrics,
		Decode: record.DecodeGroup, ResolveConflict: hubs.resolveConflict,
	}
	hubs.Directory = replica.NewDirectory(c.Pool, c.Link, hubs.newHub)
	return hubs
}

// Host stores a new, paused group under a fresh id, and has its host follow it.
func (hs *Hubs) Host(host *subscriber.Subscriber, options rules.Options, clock match.Clock) error {
	if err := hs.config.Limits.CheckStore(); err != nil {
		return err
	}
	return replica.WithFreshID(code.Group, func(id string) error {
		g := group.Group{ID: id, Host: host.Player.ID, Status: group.Paused, Rules: options, Clock: clock}
		f := host.WantGroup(record.GroupKey(id))
		return hs.Ask(f.Key, func(h *Hub) error { return h.create(f, g) })
	})
}

// Enter has a player follow a group. Anyone but its host becomes a member.
func (hs *Hubs) Enter(player *subscriber.Subscriber, key string) error {
	f := player.WantGroup(key)
	return hs.Ask(key, func(h *Hub) error { return h.enter(f) })
}

// Steer makes a host's change.
func (hs *Hubs) Steer(f *subscriber.GroupFollower, steering group.Steering) error {
	return hs.Ask(f.Key, func(h *Hub) error { return h.steer(f, steering) })
}

// CheckSeek reports why a player may not wait to be paired in a group.
func (hs *Hubs) CheckSeek(key, player string) error {
	return hs.Ask(key, func(h *Hub) error {
		g, err := h.fresh()
		if err != nil {
			return err
		}
		return g.CheckSeek(player)
	})
}

// Standings returns a group's standings, best first, to its host alone.
func (hs *Hubs) Standings(key, player string) ([]subscriber.Standing, error) {
	var standings []subscriber.Standing
	err := hs.Ask(key, func(h *Hub) error {
		g, err := h.fresh()
		if err != nil {
			return err
		}
		if g.Host != player {
			return refusal.NotHost
		}
		if err := h.advance(); err != nil {
			return err
		}
		standings = h.standings(h.replica.Value().Standings(), asHost)
		return nil
	})
	if err != nil {
		// If the request was given up, the hub may still be writing to standings.
		return nil, err
	}
	return standings, nil
}

// Release tells a hub that a follower has gone.
func (hs *Hubs) Release(f *subscriber.GroupFollower) {
	hs.Post(f.Key, func(h *Hub) { delete(h.followers, f) })
}

// AdvanceSoon has a group count its results and pair its members.
func (hs *Hubs) AdvanceSoon(groupID string) {
	hs.Post(record.GroupKey(groupID), (*Hub).advanceSoon)
}

// clockSkew is how far another node's idea of the store's time may be ahead of this one's.
const clockSkew match.Millis = 250

// resolveConflict keeps whichever history of a group has more actions.
func (hs *Hubs) resolveConflict(local, stored *record.Group) *record.Group {
	if stored == nil {
		deletedOnPurpose := local.Status == group.Ended && local.EndedAt+hs.config.Keep <= hs.config.Link.Now()+clockSkew
		if deletedOnPurpose {
			return nil
		}
		return local
	}
	if local.Actions > stored.Actions {
		return local
	}
	return nil
}
