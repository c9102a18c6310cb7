package hub

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// Session is one connection of one player. Its requests, Move aside, return once
// the store has answered, with nil or a match.Refusal; what they bring about
// goes to the sink. Ids may be given as people type them.
type Session struct {
	service *Service
	sink    Sink
	player  match.Player
	lag     atomic.Int64
	// refused is set while the last request found the store gone.
	refused atomic.Bool

	// turn puts a pairing, which comes from elsewhere, in line with requests.
	turn   chan struct{}
	moving atomic.Pointer[pendingMove]
	// pairedInto is the key of the match that ended the last seek.
	pairedInto string

	// out guards what is followed, and is held while it is sent, so that nothing
	// of an old match can follow the first state of a new one.
	out    sync.Mutex
	match  *follower
	intent uint64
	seeker *seeker
	group  *groupFollower
	closed bool
}

// Connect starts a session, which must be closed.
func (s *Service) Connect(player match.Player, sink Sink) *Session {
	session := &Session{service: s, sink: sink, player: player, turn: make(chan struct{}, 1)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[session] = struct{}{}
	return session
}

// Close ends the session. It is excused if the service, rather than the player
// or their network, ended the connection.
func (s *Session) Close(excused bool) {
	s.service.mu.Lock()
	delete(s.service.sessions, s)
	s.service.mu.Unlock()

	s.out.Lock()
	f, seeker, group := s.match, s.seeker, s.group
	s.match, s.seeker, s.group, s.closed = nil, nil, nil, true
	s.out.Unlock()
	if f != nil {
		s.service.release(f, excused)
	}
	if seeker != nil {
		s.service.seeks.post(s.ticketKey(), func(h *seekHub) { h.drop(seeker) })
	}
	if group != nil {
		s.service.releaseGroup(group)
	}
}

// SetLag records the connection's measured round trip.
func (s *Session) SetLag(roundTrip time.Duration) { s.lag.Store(roundTrip.Milliseconds()) }

// Playing reports whether the session has a seat or a seek, so that others
// are waiting on its connection.
func (s *Session) Playing() bool {
	s.out.Lock()
	defer s.out.Unlock()
	return s.seeker != nil || s.match != nil && s.match.seated
}

func (s *Session) engaged() bool {
	s.out.Lock()
	defer s.out.Unlock()
	return s.seeker != nil || s.match != nil || s.group != nil || s.refused.Load()
}

// request runs one of the session's requests in its turn.
func (s *Session) request(run func() error) error {
	s.takeTurn()
	defer func() { <-s.turn }()
	return s.outcome(run())
}

func (s *Session) takeTurn() {
	select {
	case s.turn <- struct{}{}:
		return
	default:
	}
	select {
	case s.turn <- struct{}{}:
	case <-s.service.link.Answering().Done():
		s.giveUp() // the service does so too, but only for sessions still open
		s.turn <- struct{}{}
	}
}

// outcome returns a request's error as a refusal, and acts on it.
func (s *Session) outcome(err error) error {
	err = refusal(err)
	s.refused.Store(errors.Is(err, errUnavailable))
	if errors.Is(err, errTooNew) {
		s.sink.Drop(Outdated)
	}
	return err
}

// Create starts a match and follows it. The setup needs no ID.
func (s *Session) Create(setup match.Setup) error {
	return s.request(func() error {
		if err := s.service.checkRoom(s.player.ID); err != nil {
			return err
		}
		return withFreshID(code.Match, func(id string) error {
			setup := setup
			setup.ID = id
			f := s.newFollower(record.MatchPrefix+id, true)
			return s.service.matches.ask(f.key, func(h *matchHub) error { return h.open(f, setup) })
		})
	})
}

// Join takes the player's own seat back, or else the open one.
func (s *Session) Join(id string) error {
	return s.request(func() error {
		key, err := matchKey(id)
		if err != nil {
			return err
		}
		return s.join(key, s.service.checkUnfinished(s.player.ID))
	})
}

func (s *Session) join(key string, mayTakeSeat error) error {
	f := s.newFollower(key, true)
	return s.service.matches.ask(key, func(h *matchHub) error { return h.join(f, mayTakeSeat) })
}

// Watch follows a match as a spectator.
func (s *Session) Watch(id string) error {
	return s.request(func() error {
		key, err := matchKey(id)
		if err != nil {
			return err
		}
		f := s.newFollower(key, false)
		return s.service.matches.ask(key, func(h *matchHub) error { return h.watch(f) })
	})
}

// Do carries out a player's command in the match followed, which id names
// unless it is empty. After a Leave the session follows nothing, and is sent
// no state.
func (s *Session) Do(id string, c match.Command) error {
	return s.request(func() error {
		f, err := s.addressee(id, c.Verb)
		if err != nil {
			return err
		}
		c.Player = s.player
		if c.Verb == match.Leave {
			return s.leave(f, c)
		}
		return s.service.matches.ask(f.key, func(h *matchHub) error {
			_, err := h.do(f, c)
			return err
		})
	})
}

// addressee returns the follower that a command is for.
func (s *Session) addressee(id string, verb match.Verb) (*follower, error) {
	f := s.following()
	if f == nil || !f.seated && verb != match.Leave {
		return nil, errNotFollowed
	}
	if id != "" {
		if key, _ := matchKey(id); key != f.key {
			return nil, errNotFollowed
		}
	}
	return f, nil
}

func (s *Session) leave(f *follower, c match.Command) error {
	return s.service.matches.ask(f.key, func(h *matchHub) error {
		s.out.Lock()
		if s.match == f {
			s.match = nil
		}
		s.out.Unlock()
		h.detach(f, false)
		if !f.seated {
			return nil
		}
		if _, err := h.command(c); !errors.Is(err, errNoMatch) {
			return err
		}
		return nil // it has been deleted, which leaves nothing to leave
	})
}

func (s *Session) following() *follower {
	s.out.Lock()
	defer s.out.Unlock()
	return s.match
}

func (s *Session) newFollower(key string, seated bool) *follower {
	s.out.Lock()
	defer s.out.Unlock()
	s.intent++
	return &follower{session: s, key: key, seated: seated, intent: s.intent}
}

// follow makes f the session's follower, unless it has asked for another since.
func (s *Session) follow(f *follower) (old *follower, ok bool) {
	s.out.Lock()
	defer s.out.Unlock()
	if s.closed || f.intent != s.intent {
		return nil, false
	}
	if old, s.match = s.match, f; old != nil && old.key == f.key && old.watchers > 0 {
		f.watchers = -1 // it was told of spectators, so even a count of none is news
	}
	return old, true
}

func matchKey(typed string) (string, error) {
	id, ok := code.Parse(typed, code.Match)
	if !ok {
		return "", errNoMatch
	}
	return record.MatchPrefix + id, nil
}

// withFreshID makes something under a random id, and again if that is taken.
func withFreshID(length int, create func(id string) error) error {
	for {
		if err := create(code.New(length)); !errors.Is(err, errTaken) {
			return err
		}
	}
}

// Holds reports whether the player has a seat in an unfinished match of that id.
func (s *Session) Holds(id string) bool {
	key, _ := matchKey(id)
	keys, _ := s.service.unfinished(s.player.ID)
	return slices.Contains(keys, key)
}
