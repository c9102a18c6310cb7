package socket

import (
	"errors"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/wire"
)

var defaultClock = match.Clock{Initial: 180_000, Increment: 2000}

func (c *socket) seek(s *hub.Session, m *message) error {
	if m.has("group") {
		if err := c.spendMatch(m); err != nil {
			return err
		}
		return c.lookUp(m, "group", s.SeekInGroup, s.Belongs)
	}
	options, clock := m.rules(), m.clock()
	if _, named := m.fields["clock"]; !named {
		clock = defaultClock
	} else if !m.has("clock") {
		m.fail(wire.CodeBadRules, "A match with a stranger needs a clock.")
	}
	if err := c.spendMatch(m); err != nil {
		return err
	}
	return s.Seek(c.publicName(), options, clock)
}

func (c *socket) create(s *hub.Session, m *message) error {
	setup := m.setup(c.player)
	if err := c.spendMatch(m); err != nil {
		return err
	}
	return s.Create(setup)
}

func (c *socket) host(s *hub.Session, m *message) error {
	options, clock := m.rules(), m.clock()
	if err := c.spendMatch(m); err != nil {
		return err
	}
	return s.Host(options, clock)
}

// spendMatch returns the message's fault, or else charges for what it will store.
func (c *socket) spendMatch(m *message) error {
	if m.err == nil && !c.client.NewMatch() {
		return c.server.config.Refusals.Refuse(limit.NewMatches)
	}
	return m.err
}

func (c *socket) join(s *hub.Session, m *message) error { return c.lookUp(m, "match", s.Join, s.Holds) }

func (c *socket) watch(s *hub.Session, m *message) error {
	return c.lookUp(m, "match", s.Watch, s.Holds)
}

func (c *socket) enter(s *hub.Session, m *message) error {
	return c.lookUp(m, "group", s.Enter, s.Belongs)
}

// lookUp tries the id in a field, within the address's allowance of wrong ones.
// A neighbour's wrong guesses never keep a player from what is their own.
func (c *socket) lookUp(m *message, key string, try func(id string) error, own func(id string) bool) error {
	m.require(key)
	id := m.text(key)
	if m.err != nil {
		return m.err
	}
	if !c.client.MayGuess() && !own(id) {
		return c.server.config.Refusals.Refuse(limit.WrongIDs)
	}
	err := try(id)
	if r, _ := errors.AsType[match.Refusal](err); r.Code == wire.CodeNotFound {
		c.client.WrongID()
	}
	return err
}

func (c *socket) steer(s *hub.Session, m *message) error {
	change := hub.Steering{Status: m.text("status"), Remove: m.text("remove"), Locked: m.truth("locked"), HideStandings: m.truth("hideStandings")}
	if m.err != nil {
		return m.err
	}
	return s.Steer(change)
}

func (c *socket) leave(s *hub.Session, m *message) error {
	err := do(s, m, match.Command{Verb: match.Leave})
	if err == nil {
		c.say("left", nil)
	}
	return err
}

func command(verb match.Verb) handler {
	return func(_ *socket, s *hub.Session, m *message) error {
		return do(s, m, match.Command{Verb: verb})
	}
}

func offer(verb match.Verb) handler {
	return func(c *socket, s *hub.Session, m *message) error {
		command := m.offer(verb)
		if command.Offer == match.Rematch {
			if err := c.spendMatch(m); err != nil {
				return err
			}
		}
		return do(s, m, command)
	}
}

func do(s *hub.Session, m *message, command match.Command) error {
	id := m.text("match")
	if m.err != nil {
		return m.err
	}
	return s.Do(id, command)
}
