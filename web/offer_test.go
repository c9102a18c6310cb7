package web_test

import (
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestOneOfferStandsUntilAnsweredReplacedOrMovedPast(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		white, black := game.white, game.black
		black.refused(client.Accept{Kind: "draw"}, "not_allowed")
		white.refused(rematch, "not_allowed")
		white.do(draw)
		same(s, "the offer", black.sees(offered).Offer, &wire.Offer{Kind: "draw", By: "white"})
		white.refused(client.Accept{Kind: "draw"}, "not_allowed")
		black.refused(client.Accept{Kind: "takeback"}, "not_allowed")
		same(s, "after decline", black.do(client.Decline{}).Offer, nil)

		black.do(draw)
		same(s, "after a move", game.play("1-0").Offer, nil)

		black.do(draw)
		same(s, "after a newer offer", white.do(takeback).Offer, &wire.Offer{Kind: "takeback", By: "white"})
		white.refused(client.Accept{Kind: "draw"}, "not_allowed")

		white.do(draw)
		black.do(client.Accept{Kind: "draw"})
		game.ends("", "agreed")
	})
}

func TestAStrangersDrawOfferOutlivesTheirMoveAndIsNotRepeatedOnceDeclined(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.public(client.Seek{})
		game.white.do(draw)
		same(s, "after its maker's move", game.play("1-0").Offer, &wire.Offer{Kind: "draw", By: "white"})
		game.white.catchUp(game.black.do(client.Decline{}))
		same(s, "the reason", game.white.refused(draw, "not_allowed").Reason, "declined")
		game.play("8-1")
		same(s, "after the next move", game.white.do(draw).Offer, &wire.Offer{Kind: "draw", By: "white"})
	})
}

func TestARematchOfferGoesWithItsMaker(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		game.white.do(client.Resign{})
		game.white.do(rematch)
		game.black.sees(offered)
		game.white.do(client.Create{AI: "easy"})
		m := game.black.sees(func(m wire.Match) bool { return !m.White.Connected })
		same(s, "the offer", m.Offer, nil)
		game.black.refused(client.Accept{Kind: "rematch"}, "not_allowed")
	})
}

func TestATakebackUndoesTheAskersMoveAndAnyReplyInPrivateOnly(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		game.white.refused(takeback, "not_allowed")
		game.play(cycle[:5]...)
		game.white.do(takeback)
		same(s, "with no reply", game.black.do(client.Accept{Kind: "takeback"}).Moves, cycle[:4])
		game.white.do(takeback)
		m := game.black.do(takeback)
		same(s, "with a reply", m.Moves, cycle[:2])
		game.white.catchUp(m)
		same(s, "the board played on to", game.play(cycle[2:]...).Board, ".wwwwbbbb")

		game = s.public(client.Seek{})
		game.play("1-0")
		game.white.refused(takeback, "not_allowed")
	})
}

func TestARematchReservesBothSeatsAndSwapsColours(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		rules, clock := wire.Rules{Points: 10}, wire.Clock{InitialMs: 600_000, IncrementMs: 1000}
		for _, game := range []table{s.private(client.Create{Rules: rules, Clock: clock}), s.public(client.Seek{Rules: rules, Clock: clock})} {
			spectator := s.spectator(1, game.id)
			game.play("1-0")
			game.white.do(client.Resign{})
			game.white.do(rematch)
			old := game.black.do(client.Accept{Kind: "rematch"})
			same(s, "the next match for a spectator", spectator.catchUp(old).Next, old.Next)
			spectator.refused(client.Join{Match: old.Next}, "room_full")

			same(s, "with one player there", game.white.do(client.Join{Match: old.Next}).Status, "waiting")
			m := game.black.do(client.Join{Match: old.Next})
			same(s, "the seats", []any{game.white.You, game.black.You, m.White.Player}, []any{"black", "white", old.Black.Player})
			same(s, "the setup", []any{m.Status, m.Public, m.Rules, m.Clock, m.Moves}, []any{"playing", old.Public, old.Rules, old.Clock, []string{}})
			same(s, "the score", m.Score, &wire.Score{White: 1})
		}
	})
}

func TestRematchOffersAtTheSameInstantMakeOneMatch(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		s.together(15, func(int) {
			game := s.private(client.Create{})
			game.white.do(client.Resign{})
			both := []*peer{game.white, game.black}
			s.together(2, func(i int) { both[i].do(rematch) })
			next := game.white.sees(func(m wire.Match) bool { return m.Next != "" }).Next
			same(s, "the next match after a third offer", game.black.do(rematch).Next, next)
			same(s, "the unfinished matches", game.black.again(0).Matches, []string{next})
		})
	})
}

func TestARematchAfterATakeoverHasTheSamePeople(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		game.play("1-0")
		game.black.gets(client.Leave{}, "left")
		game.white.sees(atPly(2))
		game.white.do(client.Claim{})
		m := game.white.do(rematch)
		same(s, "what a stand-in agrees to", []any{m.Next, m.Offer == nil}, []any{"", true})

		game.black.do(client.Join{Match: game.id})
		game.black.do(rematch)
		m = game.white.do(client.Join{Match: game.white.do(rematch).Next})
		same(s, "the seats", []wire.Seat{m.White, m.Black}, []wire.Seat{{Player: &game.black.Player}, {Player: &game.white.Player, Connected: true}})
	})
}

func TestTheAIsOwnSeatAcceptsTakebacksRematchesAndLevelDraws(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		p := s.guest(0)
		p.do(client.Create{AI: "hard", Side: "white"})
		p.move("1-0")
		p.sees(atPly(2))
		same(s, "the moves after a takeback", p.do(takeback).Moves, []string{})
		p.do(draw)
		p.ends("", "agreed")

		p.do(client.Join{Match: p.do(rematch).Next})
		same(s, "the rematch", []any{p.You, p.sees(atPly(1)).White}, []any{"black", wire.Seat{AI: "hard", Connected: true}})
	})
}

func TestTheAIPausesBeforeMovingAndRefusesADrawWhenItIsWinning(t *testing.T) {
	onFakeClock(t, settings{hub: hub.Config{AIDelay: 600 * time.Millisecond}}, func(s *site) {
		p, start := s.guest(0), time.Now()
		p.do(client.Create{AI: "easy", Side: "black", Rules: specimenRules, Moves: specimen[:9]})
		m := p.do(draw)
		same(s, "after the offer", []any{m.Status, m.Offer == nil}, []any{"playing", true})
		p.ends("white", "blocked")
		same(s, "the pause", time.Since(start), 600*time.Millisecond)
	})
}
