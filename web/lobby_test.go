package web_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

var (
	subscribeLobby = client.Subscribe{Topic: wire.TopicLobby}
	fiveMinutes    = wire.Clock{InitialMs: 300_000}
)

// seeks sends a seek that must wait, and returns its id.
func (p *peer) seeks(m client.Seek) string {
	p.site.Helper()
	p.send(m)
	return p.await("seeking").Seeking.ID
}

// lobbyUntil takes messages until the lobby is as wanted.
func (p *peer) lobbyUntil(want func(*wire.Lobby) bool) client.Event {
	p.site.Helper()
	for {
		if event := p.await("lobby"); want(event.Lobby) {
			return event
		}
	}
}

func TestASeekInTheLobbyIsOneMessageFromAMatch(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		waiting, visitor := s.named(0, "Aroha"), s.guest(1)
		id := waiting.seeks(client.Seek{Rules: wire.Rules{Points: 6}, Clock: fiveMinutes})
		visitor.send(subscribeLobby)
		shown := visitor.lobbyUntil(func(l *wire.Lobby) bool { return len(l.Seeks) == 1 && l.Online == 2 })
		if seek := shown.Lobby.Seeks[0]; seek.ID != id || seek.Name != waiting.PublicName || seek.Rules.Points != 6 || seek.Clock != fiveMinutes {
			s.Errorf("the lobby is %s", shown.Raw)
		}
		if bytes.Contains(shown.Raw, []byte(waiting.Player.ID)) || bytes.Contains(shown.Raw, []byte("Aroha")) {
			s.Errorf("the lobby gives the player away: %s", shown.Raw)
		}

		waiting.again(1).refused(client.Seek{With: id}, wire.CodeNotAllowed)
		visitor.seeks(client.Seek{})
		visitor.gets(client.Seek{With: id}, "paired")
		m := waiting.sees(playing)
		if m.ID != visitor.Match.ID || !m.Public || m.Rules.Points != 6 || *m.Clock != fiveMinutes {
			s.Errorf("the match is %s", show(m))
		}
		s.guest(0).refused(client.Seek{With: id}, wire.CodeNotFound)
		visitor.lobbyUntil(func(l *wire.Lobby) bool {
			return len(l.Seeks) == 0 && l.Playing == 1 && len(l.Featured) == 1 && l.Featured[0].ID == m.ID
		})

		// Somebody who is playing is not paired again.
		visitor.refused(client.Seek{With: s.guest(0).seeks(client.Seek{})}, wire.CodeNotFound)
	})
}

func TestARefusedChallengeLeavesTheEarlierSeekStanding(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		bot, person := s.dial(0).hello(client.Hello{Bot: true}), s.guest(1)
		botSeek := bot.seeks(client.Seek{Clock: fiveMinutes})
		personSeek := person.seeks(client.Seek{Any: true, Humans: true})
		bot.refused(client.Seek{With: personSeek}, wire.CodeNotFound)
		person.refused(client.Seek{With: botSeek, Humans: true}, wire.CodeNotFound)
		person.refused(client.Seek{With: "no such seek"}, wire.CodeNotFound)
		for _, bad := range []client.Message{
			client.Raw(`{"type":"seek","with":""}`), client.Raw(`{"type":"seek","with":7}`), client.Raw(`{"type":"seek","any":"yes"}`),
			client.Seek{With: botSeek, Group: "k3f9x2"}, client.Subscribe{Topic: wire.TopicMe, Only: wire.OnlySeeks},
		} {
			person.refused(bad, wire.CodeBadMessage)
		}

		s.guest(0).send(client.Seek{Rules: wire.Rules{Points: 10}})
		if m := person.sees(playing); m.Rules.Points != 10 {
			s.Errorf("the match is %s", show(m))
		}
	})
}

func TestOnlyOneOfManyGetsASeekInTheLobby(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		id := s.guest(0).seeks(client.Seek{})
		var rivals []*peer
		for i := range 8 {
			rivals = append(rivals, s.guest(i))
		}
		for _, p := range rivals {
			p.send(client.Seek{With: id})
		}
		var paired, refused int
		for _, p := range rivals {
			events := p.ask()
			paired += len(only(events, "paired"))
			refused += len(only(events, "error"))
		}
		if paired != 1 || refused != 7 {
			s.Errorf("%d were paired and %d refused", paired, refused)
		}
	})
}

func TestNoShowsCountForThePlayerAndTheAddressOnEveryNode(t *testing.T) {
	everywhere(t, settings{hub: hub.Config{LimitNoShows: true}}, func(s *site) {
		walkOut := func(p *peer) {
			opponent := s.guest(1)
			p.gets(client.Seek{With: opponent.seeks(client.Seek{})}, "paired")
			opponent.sees(playing)
			if opponent.You == "white" {
				opponent.do(client.Move{Move: cycle[0]})
			}
			p.gets(client.Leave{}, "left")
		}
		idle := s.guest(0)
		walkOut(idle)
		walkOut(idle)
		refusal := idle.again(1).refused(client.Seek{}, wire.CodeRateLimited)
		if refusal.Reason != "no_shows" || refusal.RetryInMs <= 0 || refusal.RetryInMs > 61_000 {
			s.Errorf("the refusal is %s", show(refusal))
		}

		for range 3 {
			walkOut(s.guest(0))
		}
		// The other node hears by a signal, which may still be on its way.
		newcomer, began := s.guest(1), time.Now()
		for {
			id := newcomer.seeks(client.Seek{})
			if only(newcomer.ask(client.Seek{With: id}), "error")[0].Error.Code == wire.CodeNotFound {
				break
			}
			if time.Since(began) > patience {
				s.Fatal("a newcomer's seek is still in the lobby")
			}
		}
		if s.log.has("127.0.0.1/32") {
			s.Error("the address was logged")
		}
	})
}
