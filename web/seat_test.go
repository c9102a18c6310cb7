package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

var (
	quickTakeover = settings{hub: hub.Config{TakeoverAfter: 200 * time.Millisecond}}
	noTakeover    = client.Create{Takeover: new(false)}
)

func TestTheAIStandsInForADroppedSocketUntilItsPlayerJoins(t *testing.T) {
	everywhere(t, quickTakeover, func(s *site) {
		game := s.private(client.Create{})
		game.play("1-0")
		game.black.conn.Drop()
		seat := game.white.sees(atPly(2)).Black
		same(s, "the seat", []any{seat.AI, seat.AIMoves, seat.Connected, seat.Player}, []any{"medium", 1, false, &game.black.Player})
		same(s, "the offer that a stand-in leaves", game.white.do(draw).Offer, nil)
		same(s, "the moves after a takeback is asked of it", len(game.white.do(takeback).Moves), 2)
		s.guest(0).refused(client.Join{Match: game.id}, "room_full")

		game.black = game.black.again(0)
		m := game.black.do(client.Join{Match: game.id})
		same(s, "the seat taken back", m.Black, wire.Seat{Player: &game.black.Player, AIMoves: 1, Connected: true})
		game.white.catchUp(m)
		game.play(game.play(m.Legal[0]).Legal[0])
		game.white.do(client.Resign{})
		game.ends("black", "resigned")
		same(s, "the records, where leaving never pays", []tally{game.white.record(), game.black.record()}, []tally{{0, 0, 1}, {0, 0, 1}})
	})
}

func TestLeaveHandsTheSeatOverAtOnceForAllThePlayersSockets(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		tab := game.black.again(0)
		tab.do(client.Join{Match: game.id})
		game.black.gets(client.Leave{}, "left")
		same(s, "the stand-in", s.stored(game.id).Black.AI, "medium")
		game.black.refused(client.Resign{}, "not_seated")
		tab.refused(client.Resign{}, "not_seated")

		game.white.move("1-0")
		game.white.sees(atPly(2))
		same(s, "the news after leaving", raw(game.black.ask()), nil)
		same(s, "the stand-in after a join", tab.do(client.Join{Match: game.id}).Black.AI, "")
		tab.do(client.Resign{})
		game.white.ends("white", "resigned")
	})
}

func TestLeaveResignsOrAbortsWhenNobodyCanStandIn(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(noTakeover)
		game.black.gets(client.Leave{}, "left")
		game.white.ends("white", "resigned")

		p := s.guest(0)
		for create, want := range map[*client.Create]wire.Result{
			{AI: "easy", Side: "white"}: {Winner: "black", Reason: "resigned"},
			{Side: "both"}:              {Winner: "black", Reason: "resigned"},
			{}:                          {Reason: "aborted"},
		} {
			id := p.do(*create).ID
			p.gets(client.Leave{}, "left")
			same(s, "the result of leaving "+show(create), s.stored(id).Result, &want)
			s.guest(1).refused(client.Join{Match: id}, "room_full")
		}
	})
}

func TestLeavingAStandInResignsButDoesNotRewardItsPlayer(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		game.play("1-0")
		game.black.gets(client.Leave{}, "left")
		game.white.sees(atPly(2))
		game.white.gets(client.Leave{}, "left")
		same(s, "the result", s.stored(game.id).Result, &wire.Result{Winner: "black", Reason: "resigned"})
		same(s, "the records", []tally{game.white.record(), game.black.record()}, []tally{{0, 0, 1}, {0, 0, 1}})
	})
}

func TestAMatchIsClaimedFromAnOpponentWhoHasGone(t *testing.T) {
	everywhere(t, quickTakeover, func(s *site) {
		game := s.private(client.Create{})
		game.white.refused(client.Claim{}, "not_allowed")
		game.black.gets(client.Leave{}, "left")
		game.white.do(client.Claim{})
		game.white.ends("white", "forfeit")

		for _, create := range []client.Create{{}, noTakeover} {
			game = s.private(create)
			game.black.conn.Drop()
			game.white.sees(blackGone)
			becomes(s, "the wait to claim", func() int64 { return *s.stored(game.id).Black.ClaimInMs }, 0)
			game.white.do(client.Claim{})
			game.white.ends("white", "forfeit")
		}
		same(s, "the stand-in with takeover off", game.white.Match.Black.AI, "")

		game.white.do(client.Create{AI: "easy"})
		game.white.refused(client.Claim{}, "not_allowed")
	})
}

func TestTheTakeoverComesAfterItsCountdownAndNoSooner(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		game.black.conn.Drop()
		dropped := time.Now()
		same(s, "the countdown", game.white.sees(blackGone).Black.TakeoverInMs, new(int64(20_000)))
		time.Sleep(19 * time.Second)
		same(s, "the countdown later", s.stored(game.id).Black.TakeoverInMs, new(int64(1000)))
		game.white.refused(client.Claim{}, "not_allowed")
		same(s, "the countdown at the takeover", game.white.sees(blackTaken).Black.TakeoverInMs, nil)
		same(s, "the wait", time.Since(dropped), 20*time.Second)
	})
}

func TestASeatIsConnectedWhileAnyOfItsSocketsIs(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.private(client.Create{})
		for node := range 4 { // a refresh whose old socket closes late
			old := game.black
			game.black = old.again(node / 2)
			game.black.do(client.Join{Match: game.id})
			old.catchUp(game.play(cycle[node]))
			old.conn.Drop()
			s.metricBecomes(2, "connections")
		}
		game.play(cycle[4:]...)
		for _, e := range only(game.white.taken, "state")[1:] {
			same(s, "connected", e.State.Match.Black.Connected, true)
		}
		game.black.conn.Drop()
		game.white.sees(blackGone)
	})
}

func TestFollowingAnotherMatchIsADisconnectionUnlessItIsRefused(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game, other := s.private(client.Create{}), s.private(client.Create{})
		game.black.refused(client.Join{Match: other.id}, "room_full")
		game.black.refused(client.Watch{Match: "0000000000"}, "not_found")
		game.play(cycle[:2]...)
		for _, away := range []client.Message{client.Create{}, client.Watch{Match: other.id}, client.Watch{Match: game.id}} {
			game.black.do(away)
			game.white.sees(blackGone)
			game.black.refused(client.Resign{Match: game.id}, "not_seated")
			game.white.catchUp(game.black.do(client.Join{Match: game.id}))
		}
	})
}

func TestAPrivateMatchWaitsUntilBothPlayersAreConnected(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		creator, friend := s.guest(0), s.guest(1)
		id := creator.do(client.Create{Side: "black"}).ID
		same(s, "the creator's second join", creator.again(1).do(client.Watch{Match: id}).White.Player, nil)
		creator.conn.Drop()
		becomes(s, "the creator has gone", func() bool { return blackGone(s.stored(id)) }, true)
		same(s, "the status", friend.do(client.Join{Match: id}).Status, "waiting")
		friend.refused(client.Move{Move: "1-0"}, "not_playing")
		creator.again(0).do(client.Join{Match: id})
		friend.sees(playing)
	})
}

func TestOnlyAJoinTakesTheOpenSeatAndOnlyOneOfMany(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		creator := s.guest(0)
		id := creator.do(client.Create{Side: "white"}).ID
		for _, link := range []string{"/m/" + id, "/m/" + id + "?watch", "/api/matches/" + id} {
			same(s, link, s.fetch(1, link).status, http.StatusOK)
		}
		s.spectator(1, id)
		same(s, "the seat after a preview", creator.again(1).do(client.Join{Match: id}).Black, wire.Seat{})

		answers := make([]string, 10)
		s.together(len(answers), func(i int) {
			p := s.guest(i)
			if refusals := only(p.ask(client.Join{Match: id}), "error"); refusals != nil {
				answers[i] = refusals[0].Error.Code
			}
			answers[i] += p.You
		})
		same(s, "the seated and the refused", []int{count(answers, "black"), count(answers, "room_full")}, []int{1, 9})
	})
}

func TestSeatsFollowTheTokenAndNotTheName(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		first, second := s.named(0, "Sam"), s.named(1, "Sam")
		id := first.do(client.Create{Side: "white"}).ID
		second.do(client.Join{Match: id})
		s.named(0, "Sam").refused(client.Join{Match: id}, "room_full")
		renamed := s.dial(0).hello(client.Hello{Token: second.Token, Name: "Tui"})
		renamed.do(client.Join{Match: id})
		same(s, "the seats", []string{first.You, second.You, renamed.You}, []string{"white", "black", "black"})
	})
}
