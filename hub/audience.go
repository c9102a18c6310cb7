package hub

import (
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

const (
	// yieldEvery is how many spectators are written to before players get a turn.
	yieldEvery = 16
	// watchersEvery spaces the counts of spectators, stored and sent. It is a
	// little over a second so that they also arrive over a second apart.
	watchersEvery match.Millis = 1100
)

// audience is a match's spectators on this node. A goroutine of its own writes
// to them, so that their number never delays the players. If a round takes
// longer than a move, the next one carries only the newest state.
type audience struct {
	mu      sync.Mutex
	members map[*follower]struct{}
	state   *Snapshot
	count   *int
	sending bool
}

func (a *audience) add(f *follower) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.members == nil {
		a.members = map[*follower]struct{}{}
	}
	a.members[f] = struct{}{}
}

func (a *audience) remove(f *follower) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.members, f)
}

// size is for the hub's goroutine, which alone changes members.
func (a *audience) size() int { return len(a.members) }

func (a *audience) all() []*follower {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.AppendSeq(make([]*follower, 0, len(a.members)), maps.Keys(a.members))
}

func (a *audience) show(s *Service, state *Snapshot) { a.queue(s, func() { a.state = state }) }

func (a *audience) announce(s *Service, count int) { a.queue(s, func() { a.count = &count }) }

func (a *audience) queue(s *Service, set func()) {
	if a.size() == 0 {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if set(); !a.sending {
		a.sending = true
		s.working.add()
		go a.send(s)
	}
}

func (a *audience) take() (state *Snapshot, count *int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	state, count, a.state, a.count = a.state, a.count, nil, nil
	a.sending = state != nil || count != nil
	return state, count
}

func (a *audience) send(s *Service) {
	defer s.working.done()
	for state, count := a.take(); state != nil || count != nil; state, count = a.take() {
		for i, f := range a.all() {
			if i%yieldEvery == yieldEvery-1 {
				runtime.Gosched()
			}
			f.inform(state, count)
		}
	}
}

func (f *follower) inform(state *Snapshot, count *int) {
	defer func() {
		if cause := recover(); cause != nil {
			f.session.service.Panicked(f.key, cause, debug.Stack())
			f.session.sink.Drop(Broken)
		}
	}()
	if state != nil {
		f.show(state, false)
	}
	if count == nil {
		return
	}
	f.session.out.Lock()
	defer f.session.out.Unlock()
	if f.session.match == f && f.watchers != *count {
		f.watchers = *count
		f.session.sink.Watchers(f.key[len(record.MatchPrefix):], *count)
	}
}

// watchers paces a hub's work on the count of spectators.
type watchers struct {
	// stored is this node's share as the record should have it, set at storedAt.
	stored   int
	storedAt match.Millis
	// sent is the total that followers were given at sentAt, and owed is set
	// when a new one has yet to be given it.
	sent   int
	sentAt match.Millis
	owed   bool
}

func (h *matchHub) watchersToStore(now match.Millis) int {
	w, n := &h.watchers, h.audience.size()
	// Zero is stored at once, because the hub may be about to go.
	if n != w.stored && (n == 0 || now >= w.storedAt+watchersEvery) {
		w.stored, w.storedAt = n, now
	}
	return w.stored
}

func (h *matchHub) announceWatchers() {
	if !h.exists() {
		return
	}
	w, total, now := &h.watchers, h.value.Watchers(), h.service.link.Now()
	if (total == w.sent && !w.owed) || now < w.sentAt+watchersEvery {
		return
	}
	w.sent, w.sentAt, w.owed = total, now, false
	for _, f := range h.players {
		f.inform(nil, &total)
	}
	h.audience.announce(h.service, total)
}

func (h *matchHub) watchersDue() (due match.Millis) {
	w := &h.watchers
	if h.audience.size() != w.stored {
		due = w.storedAt + watchersEvery
	}
	if w.owed || h.value.Watchers() != w.sent {
		due = earliest(due, w.sentAt+watchersEvery)
	}
	return due
}
