package hub

import (
	"sync"

	"github.com/mutorere/mutorere/match"
)

// snapshotLife is how long one snapshot may greet newcomers, its clocks ageing.
const snapshotLife match.Millis = 5

// snapshots spares an unwatched match the two largest allocations of a move.
var snapshots = sync.Pool{New: func() any { return new(Snapshot) }}

// snapshot returns the match as it stands at this moment.
func (h *matchHub) snapshot() *Snapshot {
	h.publish() // or the other followers would be taken to have had this version
	env := h.env()
	// Sharing one lets a crowd that arrives together share its encoding.
	if h.shared != nil && env.Now-h.shared.Value.Match.At < snapshotLife {
		return h.shared
	}
	state := newSnapshot(h.value, &env)
	if h.audience.size() > 0 {
		h.shared = state
	}
	return state
}

// publish notes when the stored match next needs a tick, and sends it if it
// has not been sent. Players come first.
func (h *matchHub) publish() {
	if !h.exists() {
		h.due = 0
		return
	}
	env := h.env()
	if h.due = nextTick(h.value, &env); h.shown == h.value.Version {
		return
	}
	state := newSnapshot(h.value, &env)
	h.shown, h.shared = h.value.Version, nil
	// The side to move is the one who is waiting for this.
	mover := h.value.Seats[h.value.Game.Turn()].Player.ID
	for _, waiting := range [...]bool{true, false} {
		for _, f := range h.players {
			if (f.session.player.ID == mover) == waiting {
				f.show(state, false)
			}
		}
	}
	if h.audience.size() == 0 {
		snapshots.Put(state)
		return
	}
	h.shared = state
	h.audience.show(h.service, state)
}

// show sends a state that is news to the session, or any state as an answer.
func (f *follower) show(state *Snapshot, answer bool) {
	s, m := f.session, &state.Value.Match
	s.out.Lock()
	defer s.out.Unlock()
	if s.match != f || (m.Version <= f.version && !answer) {
		return
	}
	f.version = m.Version
	var seats [2]bool
	if f.seated {
		seats = m.Plays(s.player.ID)
	}
	s.sink.State(state, seats)
}
