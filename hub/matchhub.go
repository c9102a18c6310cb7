package hub

import (
	"errors"
	"math/rand/v2"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// recheck is how soon a hub looks again at something that waits on another node.
const recheck match.Millis = 250

var matchKind = kind[*record.Match]{decode: record.DecodeMatch, mend: mendMatch}

// matchHub runs one match for the sockets on this node.
type matchHub struct {
	held[*record.Match]
	players  []*follower
	audience audience
	// joining is a player who counts as present while their join is stored.
	joining string
	// excused marks the seats whose last socket here was closed by the service.
	excused [2]bool
	// owed is set when an outage may have to be credited to the clocks.
	owed bool
	// shown is the last version that was sent, and due when its next timed event is.
	shown int64
	due   match.Millis
	// shared is a recent snapshot of it, kept only for spectators.
	shared *Snapshot
	// settled is set from a command's write until anything else happens. That
	// write took in who is present, so upkeep need not.
	settled  bool
	watchers watchers
}

func newMatchHub(s *Service, key string) *matchHub {
	return &matchHub{held: held[*record.Match]{service: s, kind: &matchKind, key: key}}
}

func (h *matchHub) begin(stale bool) {
	h.held.begin(stale)
	h.owed, h.settled = h.owed || stale, false
}

func (h *matchHub) notice(n store.Notice) {
	h.settled = false
	h.held.notice(n)
	h.publish()
}

// command carries out a player's command, after any timed event that came before it.
func (h *matchHub) command(c match.Command) (changed bool, err error) {
	if err := h.catchUp(); err != nil {
		return false, err
	}
	for {
		if changed, err = h.apply(c); changed || h.fresh {
			return changed, err
		}
		// A refusal, or an answer of "no change", must not rest on an old copy.
		if err := h.reload(); err != nil {
			return false, err
		}
	}
}

// catchUp carries out the timed events that are due.
func (h *matchHub) catchUp() error {
	if err := h.load(); err != nil {
		return err
	}
	if !h.exists() || h.shown != h.value.Version {
		h.publish()
	}
	for h.exists() && (h.owed || h.due != 0 && h.due <= h.service.link.Now()) {
		actions := h.value.Actions
		h.owed = false
		// A tick that only credits an outage would never run out of work.
		if _, err := h.apply(match.Command{Verb: match.Tick}); err != nil || h.value.Actions == actions {
			return err
		}
	}
	return nil
}

// apply stores the match as the command leaves it, with this node's presence
// brought up to date, and then sends it. It reports whether that made a new
// version, which a change in the count of spectators alone does not.
func (h *matchHub) apply(c match.Command) (bool, error) {
	for h.exists() {
		old := h.value
		env := h.env()
		if c.Offer == match.Rematch {
			c.NextID = code.New(code.Match)
		}
		next := *old
		if err := advance(&next, &c, &env); err != nil {
			return false, err
		}
		if h.reconcile(&next, &env); next.Equal(old) {
			return false, nil
		}
		var op store.Op
		if next.Next != old.Next {
			if err := h.service.addRematch(&op, &next, c.Player.ID); err != nil {
				return false, err
			}
		}
		stored, err := h.swap(&op, &next)
		if h.publish(); err != nil {
			return false, err
		}
		if stored {
			h.stored(old, &next)
			return next.Version != old.Version, nil
		}
	}
	return false, errNoMatch
}

// stored does what falls to the one node that stored a change.
func (h *matchHub) stored(old, next *record.Match) {
	h.service.metrics.count(&old.Match, &next.Match)
	if next.Group != "" && next.Status == match.Over && old.Status != match.Over {
		h.service.groups.post(record.GroupPrefix+next.Group, (*groupHub).review)
	}
}

func (h *matchHub) env() match.Env {
	env := h.service.env(h.value)
	env.Rand = sharedRand
	mover := h.value.Seats[h.value.Game.Turn()].Player.ID
	for _, f := range h.players {
		if f.session.player.ID == mover {
			env.Lag = max(env.Lag, match.Millis(f.session.lag.Load()))
		}
	}
	return env
}

func (h *matchHub) upkeep() error {
	if !h.following && h.deserted() && !h.owed {
		return nil // nothing was asked of this hub
	}
	if h.settled && !h.owed && h.due > h.service.link.Now() {
		h.announceWatchers()
		return nil
	}
	h.publish()
	err := h.catchUp()
	if err == nil && h.exists() {
		err = h.tidy()
	}
	if errors.Is(err, record.ErrNewer) {
		h.dismiss(Outdated)
	}
	h.announceWatchers()
	return err
}

// tidy deletes a match that has been kept long enough, and otherwise stores
// any change in who is present.
func (h *matchHub) tidy() (err error) {
	if r := h.value; r.Status == match.Over && r.DueAt <= h.service.link.Now() {
		_, err = h.swap(&store.Op{}, nil)
	} else if h.unreconciled() {
		_, err = h.apply(match.Command{Verb: match.Tick})
	}
	return err
}

func (h *matchHub) deserted() bool { return len(h.players) == 0 && h.audience.size() == 0 }

func (h *matchHub) rest() (wake match.Millis, stay bool) {
	if !h.exists() {
		return 0, !h.deserted()
	}
	now := h.service.link.Now()
	wake = earliest(h.value.DueAt, h.due)
	if wake <= now {
		wake = now + recheck
	}
	// A hub stays until a silent node is dead or back, since it may be the only
	// one that knows of that node.
	if h.service.anySilent(h.value, now) {
		return now + recheck, true
	}
	return earliest(wake, h.watchersDue()), !h.deserted()
}

// earliest returns the earlier of two times, where 0 means never.
func earliest(a, b match.Millis) match.Millis {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// addMatch adds a new match to a swap.
func (s *Service) addMatch(op *store.Op, r *record.Match) {
	r.DueAt = s.dueAt(r, r.At)
	record.Change(op, record.MatchPrefix+r.ID, 0, (*record.Match)(nil), r)
}

// mendMatch chooses between two histories of a match: finished beats
// unfinished, then more actions, then the store's. Whichever wins must have a
// version above both, for clients that saw the other.
func mendMatch(s *Service, held, stored *record.Match) *record.Match {
	if stored == nil {
		if held.Status == match.Over && held.DueAt <= s.link.Now()+recheck {
			return nil // deleted, not lost
		}
		return held
	}
	heldOver, storedOver := held.Status == match.Over, stored.Status == match.Over
	winner := *stored
	switch {
	case heldOver && !storedOver, heldOver == storedOver && held.Actions > stored.Actions:
		winner = *held
	case stored.Version > held.Version, stored.Match == held.Match:
		return nil
	}
	winner.Version = max(held.Version, stored.Version) + 1
	return &winner
}

// sharedRand is safe for concurrent use, because its source has no state here.
var sharedRand = rand.New(globalSource{})

type globalSource struct{}

func (globalSource) Uint64() uint64 { return rand.Uint64() }
