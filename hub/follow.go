package hub

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// follower is one session's tie to one match.
type follower struct {
	session *Session
	key     string
	seated  bool
	// intent is the session's count of requests to follow, at this one.
	intent uint64

	// What the session was last sent. Its out lock guards these.
	version  int64
	watchers int
}

// open stores a new match, with its creator present, and has them follow it.
func (h *matchHub) open(f *follower, setup match.Setup) error {
	s := h.service
	env := match.Env{Timing: s.timing, Now: s.link.Now()}
	fresh := match.New(setup, env.Now)
	m, err := fresh.Apply(match.Command{Verb: match.Join, Player: f.session.player}, env)
	if err != nil {
		return err
	}
	r := &record.Match{Match: m, Nodes: []record.Presence{{Node: s.link.Node, Since: env.Now, Seats: m.Plays(f.session.player.ID)}}}
	r.DueAt = s.dueAt(r, env.Now)
	if err := h.create(r); err != nil {
		return err
	}
	s.metrics.count(&fresh, &m)
	h.attach(f)
	return nil
}

// join seats a player. mayTakeSeat is the refusal, if any, of a seat that is
// not theirs already.
func (h *matchHub) join(f *follower, mayTakeSeat error) error {
	player := f.session.player
	if mayTakeSeat != nil {
		if err := h.refresh(); err != nil {
			return err
		}
		if h.exists() && h.value.Status == match.Waiting && h.value.Plays(player.ID) == [2]bool{} {
			return mayTakeSeat
		}
	}
	if err := h.catchUp(); err != nil {
		return err
	}
	h.joining = player.ID
	defer func() { h.joining = "" }()
	if _, err := h.command(match.Command{Verb: match.Join, Player: player}); err != nil {
		return err
	}
	h.attach(f)
	return nil
}

func (h *matchHub) watch(f *follower) error {
	if err := h.refresh(); err != nil {
		return err
	}
	if !h.exists() {
		return errNoMatch
	}
	h.attach(f)
	return nil
}

// attach makes the match the session's own and sends its first state, unless
// the session has moved on while the store kept it waiting.
func (h *matchHub) attach(f *follower) {
	h.settled = false
	h.publish()
	old, ok := f.session.follow(f)
	if !ok {
		return
	}
	// Before it is in the audience, which may still be sending an older state.
	f.show(h.snapshot(), true)
	if f.seated {
		h.players = append(h.players, f)
	} else {
		h.audience.add(f)
	}
	if old != nil && old.key == f.key {
		h.detach(old, false)
	} else if old != nil {
		h.service.release(old, false)
	}
	h.watchers.owed = h.watchers.owed || h.value.Watchers() > 0
}

// release tells a follower's hub that it has gone.
func (s *Service) release(f *follower, excused bool) {
	s.matches.post(f.key, func(h *matchHub) {
		h.detach(f, excused)
		// Loaded even by a hub that has started afresh, so that the seat is freed.
		h.owed = h.owed || !h.following
	})
}

func (h *matchHub) detach(f *follower, excused bool) {
	if h.settled = false; !f.seated {
		h.audience.remove(f)
		return
	}
	h.players = slices.DeleteFunc(h.players, func(p *follower) bool { return p == f })
	if h.exists() {
		for side, plays := range h.value.Plays(f.session.player.ID) {
			if plays {
				h.excused[side] = excused
			}
		}
	}
}

// do answers a follower's command with a state, also when nothing changed.
func (h *matchHub) do(f *follower, c match.Command) (changed bool, err error) {
	if changed, err = h.command(c); err == nil && !changed {
		f.show(h.snapshot(), true)
	}
	h.settled = changed
	return changed, err
}

func (h *matchHub) dismiss(cause Cause) {
	for _, f := range slices.Concat(h.players, h.audience.all()) {
		f.session.sink.Drop(cause)
	}
}
