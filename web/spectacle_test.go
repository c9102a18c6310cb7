package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// quickBlock is the shortest game. Black slips, White slips in reply, and Black wins.
var quickBlock = []string{"1-0", "8-1", "0-8", "1-0", "8-1", "7-8"}

func TestOnlySpectatorsWithoutASeatGetTheOutlook(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		early := s.spectator(0, game.id)
		same(s, "the outlook at the start", show(early.Outlook), `{"value":"draw","distance":null,"safe":2,"slips":[]}`)

		early.catchUp(game.play(quickBlock[:5]...))
		const won = `{"value":"win","distance":1,"safe":1,"slips":[3,4]}`
		same(s, "the outlook after the slip", show(early.Outlook), won)
		same(s, "a late arrival's outlook", show(s.spectator(1, game.id).Outlook), won)

		secondTab := game.black.again(1)
		secondTab.do(client.Watch{Match: game.id})
		early.catchUp(game.play(quickBlock[5]))
		same(s, "the outlook after the end", show(early.Outlook), "null")
		for _, p := range []*peer{game.white, game.black, secondTab} {
			if sent := strings.Join(raw(p.taken), ""); strings.Contains(sent, "outlook") {
				s.Errorf("a player was sent the outlook: %s", sent)
			}
		}
	})
}

func TestReplaysArePublicMatchesThatEndedInABlock(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		same(s, "a new server's replays", show(read[json.RawMessage](s, s.fetch(0, "/api/replays"), http.StatusOK)), `{"matches":[]}`)
		first := s.public(client.Seek{})
		first.play(quickBlock...)
		s.private(client.Create{}).play(quickBlock...)
		resigned := s.public(client.Seek{})
		resigned.play(quickBlock[:2]...)
		resigned.white.do(client.Resign{})
		last := s.public(client.Seek{})
		last.play(quickBlock...)
		s.public(client.Seek{})

		var ids []string
		for _, m := range read[struct{ Matches []wire.Match }](s, s.fetch(1, "/api/replays"), http.StatusOK).Matches {
			ids = append(ids, m.ID)
		}
		same(s, "the replays", show(ids), show([]string{last.id, first.id}))
	})
}

func TestTheSampleIsAWholeGameThatIsNeverStored(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		sample := read[wire.Match](s, s.fetch(0, "/api/sample"), http.StatusOK)
		same(s, "the replays", len(read[struct{ Matches []wire.Match }](s, s.fetch(0, "/api/replays"), http.StatusOK).Matches), 0)
		played := s.private(client.Create{}).play(sample.Moves...)
		same(s, "the board", played.Board, sample.Board)
		same(s, "the result", show(played.Result), show(sample.Result))
		same(s, "the reason", sample.Result.Reason, "blocked")
	})
}

func TestAReactionReachesEveryFollowerOnceAndChangesNothing(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		secondTab := game.black.again(0)
		secondTab.do(client.Join{Match: game.id})
		followers := []*peer{game.white, game.black, secondTab, s.spectator(0, game.id), s.spectator(1, game.id)}
		version := s.stored(game.id).Version

		game.black.send(client.React{Say: "good_game"})
		for _, p := range followers {
			same(s, "the reaction", *p.await("reaction").Reaction, wire.Reaction{Match: game.id, Say: "good_game", By: "black"})
		}
		secondTab.refused(client.React{Say: "oops"}, wire.CodeRateLimited)
		game.white.send(client.React{Match: game.id, Say: "thanks"})
		for _, p := range followers {
			same(s, "the next reaction", p.await("reaction").Reaction.Say, "thanks")
		}
		same(s, "the version", s.stored(game.id).Version, version)
	})
}

func TestReactionsAreFewFixedAndForPlayers(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		for _, say := range []string{"", "HELLO", "hello there"} {
			game.white.refused(client.React{Say: say}, wire.CodeBadMessage)
		}
		hello := client.React{Say: "hello"}
		s.spectator(0, game.id).refused(hello, wire.CodeNotSeated)
		s.guest(0).refused(hello, wire.CodeNotSeated)
		game.white.refused(client.React{Match: "k3f9x2m7qa", Say: "hello"}, wire.CodeNotSeated)

		game.white.gets(hello, "reaction")
		time.Sleep(2900 * time.Millisecond)
		game.white.refused(hello, wire.CodeRateLimited)
		time.Sleep(100 * time.Millisecond)
		game.white.gets(hello, "reaction")
	})
}

func TestOnlyTheEmbedsMayBeFramed(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		for path, framed := range map[string]bool{
			"/embed/m/k3f9x2m7qa": true, "/embed/tv": true, "/embed/tv/": true, "/embed/w/key": true,
			"/": false, "/tv": false, "/m/k3f9x2m7qa": false, "/embed/": false, "/embed/m/": false,
			"/embed/tv/more": false, "/embed/m%2Fk3f9x2m7qa": false, "/api/replays": false,
		} {
			h := s.fetch(0, path).header
			policy := h.Get("Content-Security-Policy")
			same(s, "X-Frame-Options is absent from "+path, h.Get("X-Frame-Options") == "", framed)
			same(s, "frame-ancestors is absent from "+path, !strings.Contains(policy, "frame-ancestors"), framed)
			same(s, "scripts are restricted at "+path, strings.Contains(policy, "script-src 'self';"), true)
		}
	})
}
