package hub

import (
	"errors"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// seeker is one session's seek.
type seeker struct {
	session *Session
	// ticket belongs to the seek's hub.
	ticket record.Ticket
	// paired is the key of its match once it has one. The session's out lock guards it.
	paired string
}

func (s *Session) ticketKey() string { return record.TicketPrefix + s.player.ID }

// Seek waits for a stranger who asks for the same game, and who will know the
// player by the given name.
func (s *Session) Seek(name string, options rules.Options, clock match.Clock) error {
	player := s.player
	player.Name = name
	return s.request(func() error { return s.seek(record.Ticket{Player: player, Rules: options, Clock: clock}) })
}

// SeekInGroup waits for another member of a group.
func (s *Session) SeekInGroup(id string) error {
	return s.request(func() error {
		key, err := groupKey(id)
		if err != nil {
			return err
		}
		if err := s.service.groups.ask(key, func(h *groupHub) error { return h.checkSeek(s.player.ID) }); err != nil {
			return err
		}
		return s.seek(record.Ticket{Player: s.player, Group: key[len(record.GroupPrefix):]})
	})
}

func (s *Session) seek(ticket record.Ticket) error {
	ticket.ID, ticket.Node = code.New(code.Match), s.service.link.Node
	sk := &seeker{session: s, ticket: ticket}
	s.pairedInto = ""
	if err := s.service.seeks.ask(s.ticketKey(), func(h *seekHub) error { return h.seek(sk) }); err != nil {
		return err
	}
	return s.takePairing(sk)
}

// Cancel ends the session's seek, unless it has been paired.
func (s *Session) Cancel() error {
	return s.request(func() error {
		s.out.Lock()
		sk := s.seeker
		s.out.Unlock()
		key := s.pairedInto
		defer func() { s.pairedInto = "" }()
		if sk != nil {
			if err := s.service.seeks.ask(s.ticketKey(), func(h *seekHub) error { return h.cancel(sk) }); err != nil {
				return err
			}
			return s.takePairing(sk)
		}
		// The cancel may have crossed the pairing's first state on the wire.
		if f := s.following(); f != nil && f.key == key {
			return s.service.matches.ask(key, func(h *matchHub) error {
				if h.exists() && h.value.Status != match.Over {
					f.show(h.snapshot(), true)
				} else {
					s.sink.Cancelled()
				}
				return nil
			})
		}
		s.sink.Cancelled()
		return nil
	})
}

// adopt makes sk the session's seek, unless the session has closed.
func (s *Session) adopt(sk *seeker) bool {
	s.out.Lock()
	defer s.out.Unlock()
	if !s.closed {
		s.seeker = sk
	}
	return !s.closed
}

// cancelled tells the session that its seek is over, unless it has made another.
func (sk *seeker) cancelled() {
	s := sk.session
	s.out.Lock()
	defer s.out.Unlock()
	if s.seeker == sk {
		s.seeker = nil
		s.sink.Cancelled()
	}
}

// pair has the session join a match as soon as its current request is done.
func (sk *seeker) pair(matchID string) {
	s := sk.session
	s.out.Lock()
	sk.paired = record.MatchPrefix + matchID
	s.out.Unlock()
	s.service.working.add()
	go func() {
		defer s.service.working.done()
		if err := s.request(func() error { return s.takePairing(sk) }); err != nil {
			s.sink.Drop(StoreLost) // its next welcome names the match
		}
	}()
}

// takePairing joins the seek's match if it has one, and has not been joined yet.
func (s *Session) takePairing(sk *seeker) error {
	s.out.Lock()
	key, before := sk.paired, s.match
	if key == "" || s.seeker != sk {
		s.out.Unlock()
		return nil
	}
	s.seeker = nil
	s.out.Unlock()

	s.pairedInto = key
	if err := s.join(key, nil); errors.Is(err, errNoMatch) {
		s.sink.Cancelled() // the store lost it before any hub held it
		return nil
	} else if err != nil {
		return err
	}
	if before != nil && before.seated {
		s.service.matches.post(before.key, (*matchHub).abortWarmUp)
	}
	return nil
}

func (h *matchHub) abortWarmUp() {
	if h.load() == nil && h.exists() && h.value.Kind == match.VersusAI {
		_, _ = h.command(match.Command{Verb: match.Abort}) // else it is abandoned in time
	}
}
