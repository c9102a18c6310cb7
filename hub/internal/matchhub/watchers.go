package matchhub

import (
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/match"
)

// watchersEvery spaces the counts of spectators, both stored and sent. It is a
// little over a second so that they also arrive more than a second apart.
const watchersEvery match.Millis = 1100

// watcherCount paces a hub's work on the number of spectators, so that a crowd
// that comes and goes costs one write and one message a second.
type watcherCount struct {
	// stored is this node's share as the record should have it, chosen at storedAt.
	stored   int
	storedAt match.Millis
	// sent is the total over all nodes that the followers were given at sentAt.
	sent   int
	sentAt match.Millis
	// newcomerWaits is set while a new follower has not been given the total.
	newcomerWaits bool
}

// watchersToStore returns this node's share of the spectators, for the record.
func (h *Hub) watchersToStore(now match.Millis) int {
	count := &h.watchers
	here := h.audience.size()
	// Zero is stored at once, because the hub may be about to retire.
	mayStore := here == 0 || now >= count.storedAt+watchersEvery
	if here != count.stored && mayStore {
		count.stored, count.storedAt = here, now
	}
	return count.stored
}

// totalUnsent reports whether some follower lacks the present total.
func (h *Hub) totalUnsent() bool {
	return h.watchers.newcomerWaits || h.replica.Value().Watchers() != h.watchers.sent
}

// announceWatchers sends the total, if it is news and enough time has passed.
func (h *Hub) announceWatchers() {
	if !h.replica.Exists() || !h.totalUnsent() {
		return
	}
	count := &h.watchers
	now := h.now()
	if now < count.sentAt+watchersEvery {
		return
	}
	total := h.replica.Value().Watchers()
	count.sent, count.sentAt = total, now
	count.newcomerWaits = false

	pool := h.hubs.config.Pool
	for _, f := range h.players {
		deliver(pool, f, news{watchers: &total})
	}
	h.audience.send(pool, news{watchers: &total})
}

// watchersDueAt returns when a count that was held back can be stored or sent.
func (h *Hub) watchersDueAt() match.Millis {
	count := &h.watchers
	dueAt := millis.Never
	if h.audience.size() != count.stored {
		dueAt = count.storedAt + watchersEvery
	}
	if h.totalUnsent() {
		dueAt = millis.Earliest(dueAt, count.sentAt+watchersEvery)
	}
	return dueAt
}
