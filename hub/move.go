package hub

import "github.com/mutorere/mutorere/match"

// pendingMove is a move on its way through a hub. It holds its session's turn.
type pendingMove struct {
	follower *follower
	command  match.Command
	done     func(changed bool, err error)
}

// Move is Do for a move, except that it does not wait, which spares each move a
// switch of goroutines. It calls done once, before the session's next request
// starts. Like a sink, done must not block, nor call the session.
func (s *Session) Move(id string, c match.Command, done func(changed bool, err error)) {
	s.takeTurn()
	c.Player = s.player
	m := &pendingMove{command: c, done: done}
	s.moving.Store(m)
	var err error
	if m.follower, err = s.addressee(id, c.Verb); err != nil {
		s.settle(m, false, err)
	} else if s.service.link.Answering().Err() != nil {
		s.giveUp()
	} else {
		s.service.matches.post(m.follower.key, m.run)
	}
}

// Wait returns once the session's last move has been answered.
func (s *Session) Wait() {
	s.takeTurn()
	<-s.turn
}

func (m *pendingMove) run(h *matchHub) {
	s, changed, err := m.follower.session, false, errUnavailable
	defer func() { s.settle(m, changed, err) }()
	if s.moving.Load() == m {
		changed, err = h.do(m.follower, m.command)
	}
}

// giveUp answers the move under way, if any, because the store has stalled. If
// its hub has not started on it, it never will.
func (s *Session) giveUp() {
	if m := s.moving.Load(); m != nil {
		s.settle(m, false, errUnavailable)
	}
}

func (s *Session) settle(m *pendingMove, changed bool, err error) {
	if s.moving.CompareAndSwap(m, nil) {
		defer func() { <-s.turn }()
		m.done(changed, s.outcome(err))
	}
}
