package matchhub

import (
	"sync"

	"github.com/mutorere/mutorere/hub/subscriber"
	"github.com/mutorere/mutorere/match"
)

// snapshotLife is how long one snapshot may be used for answers, while its clocks
// fall behind. It lets a crowd that arrives together share one encoding.
const snapshotLife match.Millis = 5

// spareSnapshots holds empty snapshots. A new one and its encoding would be a third
// of all that a move allocates.
var spareSnapshots = sync.Pool{New: func() any { return new(subscriber.Snapshot) }}

// snapshot returns the match as it stands at this moment, to answer one follower.
func (h *Hub) snapshot() *subscriber.Snapshot {
	// The other followers must not miss a version that this one is about to see.
	h.publish()
	env := h.envAt(h.now())
	if h.recent != nil && env.Now-h.recent.Value.Match.At < snapshotLife {
		return h.recent
	}
	return h.newSnapshot(env)
}

func (h *Hub) newSnapshot(env match.Env) *subscriber.Snapshot {
	env.TurnBegan = h.turnStart.shown
	state := spareSnapshots.Get().(*subscriber.Snapshot)
	state.Value = subscriber.MatchView{Match: h.replica.Value().As(env), Timing: env.Timing}
	h.recent = nil
	if h.audience.size() > 0 {
		h.recent = state
	}
	return state
}

// recycle takes back a snapshot that has been published. One that spectators share is
// left to the collector, because the audience sends it in its own time.
func (h *Hub) recycle(state *subscriber.Snapshot) {
	if h.audience.size() == 0 {
		state.Reset()
		spareSnapshots.Put(state)
	}
}
