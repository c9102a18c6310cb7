package me

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/catalog"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/replica"
	"github.com/mutorere/mutorere/hub/internal/store"
)

const (
	// maxOffered bounds the finished matches that are listed for their rematch offers.
	maxOffered = 100
	// maxUnseen bounds the results that are listed as unseen.
	maxUnseen = 10
	// maxUnlisted is how many matches a hub may hold and still take one more without reading
	// the indexes. Beyond that, the bounds on those lists may apply.
	maxUnlisted = 100
)

// load leaves the hub with a current replica of each match that the player is told
// of, and of no other. It asks the store only for what may have changed unnoticed.
func (h *Hub) load() error {
	if !h.listCurrent {
		if err := h.list(); err != nil {
			return err
		}
		h.listCurrent = true
	}
	if err := replica.LoadAll(h.matches); err != nil {
		return err
	}
	h.keepOnly(func(r *matchReplica) bool { return concerns(r.Value(), h.player) })
	return nil
}

// list reads the player's indexes. A match that ends meanwhile may be in several.
func (h *Hub) list() error {
	h.hubs.listing <- struct{}{}
	defer func() { <-h.hubs.listing }()
	c := h.hubs.config.Catalog
	newest := func(index store.Index, limit int) ([]string, error) {
		return c.Keys(store.Query{Index: index, Max: store.MaxScore, Limit: limit, Reverse: true})
	}
	unfinished, err := c.Unfinished(h.player)
	if err != nil {
		return err
	}
	offered, err := newest(record.Offered(h.player), maxOffered)
	if err != nil {
		return err
	}
	unseen, err := newest(record.Unseen(h.player), maxUnseen)
	if err != nil {
		return err
	}
	groups, err := newest(record.Joined(h.player), catalog.MaxJoined)
	if err != nil {
		return err
	}
	keys := slices.Concat(unfinished, offered, unseen)
	h.keepOnly(func(r *matchReplica) bool { return slices.Contains(keys, r.Key()) })
	for _, key := range keys {
		h.follow(key)
	}
	return h.loadGroups(groups)
}

// follow gives the hub a replica of a match, unless it has one.
func (h *Hub) follow(key string) {
	if h.replicaOf(key) != nil {
		return
	}
	if key != h.ignored {
		h.hubs.interests.add(key, h.key)
	}
	h.matches = append(h.matches, new(replica.New(&h.hubs.replicas, key)))
}

func (h *Hub) replicaOf(key string) *matchReplica {
	for _, r := range h.matches {
		if r.Key() == key {
			return r
		}
	}
	return nil
}

// keepOnly closes and forgets the other replicas.
func (h *Hub) keepOnly(wanted func(*matchReplica) bool) {
	var kept []*matchReplica
	for _, r := range h.matches {
		if wanted(r) {
			kept = append(kept, r)
			continue
		}
		h.hubs.interests.remove(r.Key(), h.key)
		r.Close()
	}
	h.matches = kept
}
