package hub

import (
	"sync"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// A hub's goroutine starts afresh for each move, and outgrowing its stack costs
// a tenth of a move's time. A match is large, and each call that takes or returns
// one leaves copies in its caller's frame. So those calls are made here, never
// inlined and never nested, which keeps a move within 8 KiB.

// growStack gives a hub's new goroutine the stack that it will need. Growing it
// now moves one frame, and growing it on the way down moves dozens, twice.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0 // the frame is reserved by now, and need not be cleared
	}
	var frame [4 << 10]byte
	return frame[i]
}

// advance applies a command to a record that has yet to be stored.
//
//go:noinline
func advance(r *record.Match, c *match.Command, env *match.Env) (err error) {
	r.Match, err = r.Apply(*c, *env)
	return err
}

// nextTick is when the match next has a timed event, or 0 for never.
//
//go:noinline
func nextTick(r *record.Match, env *match.Env) match.Millis {
	if due, ever := r.Due(*env); ever {
		return due
	}
	return 0
}

//go:noinline
func newSnapshot(r *record.Match, env *match.Env) *Snapshot {
	state := snapshots.Get().(*Snapshot)
	state.Value.Match, state.Value.Timing, state.once = r.As(*env), env.Timing, sync.Once{}
	return state
}

// addRematch holds the player who agrees to a rematch to the limits on any new match.
//
//go:noinline
func (s *Service) addRematch(op *store.Op, r *record.Match, player string) error {
	if err := s.checkRoom(player); err != nil {
		return err
	}
	s.addMatch(op, &record.Match{Match: r.Rematch()})
	return nil
}
