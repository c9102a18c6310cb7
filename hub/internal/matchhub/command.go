package matchhub

import (
	"errors"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/replica"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/subscriber"
	"github.com/mutorere/mutorere/match"
)

// This file is the path of a move, or of any other command, from top to bottom.
// Submit runs on the caller's goroutine, and the rest in a turn of the match's hub.

// Submit posts a follower's command to its hub, and calls done once with the
// outcome. The outcome says whether the command made a new version of the match.
func (hs *Hubs) Submit(f *subscriber.Follower, c match.Command, arrivedAt match.Millis, done func(changed bool, err error)) {
	var changed bool
	run := func(h *Hub) (err error) {
		h.asOf = arrivedAt
		changed, err = h.handle(f, c)
		return err
	}
	hs.Request(hs.config.Link.Answering(), f.Key, run, func(err error) {
		if c.Verb == match.Move && errors.Is(err, actor.ErrUnanswered) {
			hs.keepMove(f, c, arrivedAt)
		}
		if err != nil {
			// If the request was given up, the hub may still be writing to changed.
			done(false, err)
			return
		}
		done(changed, nil)
	})
}

// keepMove plays a move that was given up once the store is back, if its player is still
// here. Their clock would otherwise run until they sent it again.
func (hs *Hubs) keepMove(f *subscriber.Follower, c match.Command, arrivedAt match.Millis) {
	alreadyKept := f.MoveKept.Swap(true)
	if alreadyKept {
		return
	}
	hs.Post(f.Key, func(h *Hub) {
		f.MoveKept.Store(false)
		if slices.Contains(h.players, f) {
			h.asOf = arrivedAt
			_, _ = h.apply(c) // the player has had their answer
		}
	})
}

// handle carries out a follower's command. The follower gets a state in answer
// even if nothing changed.
func (h *Hub) handle(f *subscriber.Follower, c match.Command) (changed bool, err error) {
	if c.Verb == match.Leave {
		return h.leave(f, c)
	}
	changed, err = h.execute(c)
	if err != nil {
		return false, err
	}
	if changed {
		h.backlog = upToDate
	} else {
		f.Answer(h.snapshot())
	}
	return changed, nil
}

// execute carries out a command, after any timed event that came before it.
func (h *Hub) execute(c match.Command) (changed bool, err error) {
	if err := h.runDueEvents(); err != nil {
		return false, err
	}
	changed, err = h.apply(c)
	if changed || h.replica.State() == replica.Fresh {
		return changed, err
	}
	// A refusal, or an answer of "no change", must not rest on an old copy.
	if err := h.replica.Refresh(); err != nil {
		return false, err
	}
	h.publish()
	return h.apply(c)
}

// runDueEvents carries out the timed events that are due, such as a loss on time.
func (h *Hub) runDueEvents() error {
	if err := h.replica.Load(); err != nil {
		return err
	}
	if r := h.replica.Value(); r == nil || r.Version != h.publishedVersion {
		h.publish()
	}
	for h.replica.Exists() && (h.backlog == outageUnchecked || millis.Reached(h.nextEventAt, h.eventsAsOf())) {
		h.backlog = presenceUnchecked
		actionsBefore := h.replica.Value().Actions
		if _, err := h.apply(match.Command{Verb: match.Tick}); err != nil {
			return err
		}
		// While an outage lasts, every tick has more time to credit. So the loop
		// goes on only after a tick that was a game action.
		if h.replica.Value().Actions == actionsBefore {
			break
		}
	}
	return nil
}

// apply stores the match as the command leaves it, and then sends it. If another
// node wrote first, it applies the command again to that node's match.
//
// It reports whether it made a new version. A write that changes only the count
// of spectators does not.
func (h *Hub) apply(c match.Command) (changed bool, err error) {
	for h.replica.Exists() {
		old := h.replica.Value()
		next := *old
		env := h.envFor(c.Verb)
		if c.Offer == match.Rematch {
			c.NextID = code.New(code.Match)
		}
		next.Match, err = old.Apply(c, env)
		if err != nil {
			return false, err
		}
		h.updatePresence(&next, env)
		if next.Equal(old) {
			return false, nil
		}

		var op store.Op
		if err := h.prepare(&op, old, &next); err != nil {
			return false, err
		}
		if err := h.admitArrivals(&op, old, &next, env); err != nil {
			return false, err
		}
		if err := h.reserveSeat(&op, old, &next, c.Player.ID); err != nil {
			return false, err
		}
		if err := h.hubs.config.NoteNoShow(&op, old, &next); err != nil {
			return false, err
		}
		if err := h.queueNews(&op, old, &next, c.Player.ID); err != nil {
			return false, err
		}
		stored, err := h.replica.Swap(&op, &next)
		// The replica now has this change or the other node's. Either is news.
		h.publish()
		if err != nil {
			return false, err
		}
		if stored {
			h.report(&op, old, &next)
			return next.Version != old.Version, nil
		}
	}
	return false, refusal.NoMatch
}

// prepare adds to the swap whatever must be stored in the same step.
func (h *Hub) prepare(op *store.Op, old, next *record.Match) error {
	agreedToRematch := old.Next != next.Next
	if agreedToRematch {
		if err := h.hubs.config.Limits.CheckStore(); err != nil {
			return err
		}
		return h.hubs.AddMatch(op, &record.Match{Match: next.Rematch()})
	}
	return nil
}

// publish sends the stored match to the followers, unless it has been sent. It
// also notes when the match has its next timed event.
func (h *Hub) publish() {
	h.nextEventAt = millis.Never
	r := h.replica.Value()
	if r == nil {
		return
	}
	now := h.now()
	h.noteTurnStart(r, now)
	env := h.envAt(now)
	h.nextEventAt = nextEventAt(r, env)
	if r.NeedsRewind(&env) {
		h.nextEventAt = longAgo
	}
	if r.Version == h.publishedVersion {
		return
	}
	h.publishedVersion = r.Version
	state := h.newSnapshot(env)
	defer h.recycle(state)

	// The side to move is waiting for this state, so it goes first. Update skips a
	// follower who already has the version.
	mover := r.Seats[r.Game.Turn()].Player.ID
	for _, f := range h.players {
		if f.PlayerID() == mover {
			f.Update(state)
		}
	}
	for _, f := range h.players {
		f.Update(state)
	}
	h.audience.send(h.hubs.config.Pool, news{state: state})
}

// report does what falls to the one node that stored a change.
func (h *Hub) report(op *store.Op, old, next *record.Match) {
	// The last write is the match's own. Any others belong to other hubs.
	if len(op.Writes) > 1 {
		h.hubs.config.Stored(op.WithoutLastWrite())
	}
	h.hubs.config.Metrics.MatchChanged(&old.Match, &next.Match)
	if next.Slow && old.Next != next.Next {
		// A slow rematch is stored as begun, so no hub will see it start.
		h.hubs.config.Metrics.MatchChanged(&match.Match{Status: match.Waiting}, new(next.Rematch()))
	}
	ended := old.Status != match.Over && next.Status == match.Over
	if ended && next.Group != "" {
		h.hubs.config.GroupMatchEnded(next.Group)
	}
}
