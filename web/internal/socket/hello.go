package socket

import (
	"cmp"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/internal/identity"
	"github.com/mutorere/mutorere/web/wire"
)

func (c *socket) hello(m *message) error {
	if c.session.Load() != nil {
		return match.Refusal{Code: wire.CodeNotAllowed, Message: "A connection says hello only once."}
	}
	given, typed, bot := m.text("token"), m.text("name"), m.truth("bot")
	token := cmp.Or(given, identity.NewToken())
	id, err := identity.PlayerID(token)
	if err != nil {
		m.fail(wire.CodeBadToken, "Bad token: %v. Leave it out to get a new one.", err)
	}
	name, err := identity.CleanName(typed)
	if err != nil {
		m.fail(wire.CodeBadName, "Bad name: %v.", err)
	}
	if m.err != nil {
		return m.err
	}
	matches := []string{}
	if given != "" {
		if matches, err = c.server.service.Unfinished(id); err != nil {
			// Nothing can be done here without a welcome, so the client had best move on.
			c.refuse(err, m.ref)
			c.Drop(hub.StoreLost)
			return nil
		}
	}
	c.player = match.Player{ID: id, Name: cmp.Or(name, identity.GeneratedName(id)), Bot: bot != nil && *bot}
	c.session.Store(c.server.service.Connect(c.player, c))
	c.startBeating()
	c.say("welcome", wire.Welcome{
		Protocol: wire.Protocol, Token: token, Player: encode.Player(c.player),
		PublicName: c.publicName(), Matches: matches, Build: c.server.config.Build,
	})
	return nil
}

func (c *socket) publicName() string {
	if c.server.config.PublicNames {
		return c.player.Name
	}
	return identity.GeneratedName(c.player.ID)
}
