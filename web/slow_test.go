package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

const week = 7 * 24 * 60 * 60 * 1000

func TestAPerMoveClockRunsOutInAPublicMatch(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		// This seek differs only in its kind of clock, and must be passed over.
		s.guest(0).gets(client.Seek{Clock: wire.Clock{InitialMs: 1000}}, "seeking")
		game := s.public(client.Seek{Clock: wire.Clock{PerMoveMs: 1000, ShrinkMs: 300, InitialMs: -1, IncrementMs: 5}})
		same(s, "the clock", *game.play(cycle[:2]...).Clock, wire.Clock{InitialMs: 1000, PerMoveMs: 1000, ShrinkMs: 300})
		game.ends("black", "timeout")
	})
}

func TestBadClocksAndSlowMatchesAreRefused(t *testing.T) {
	message := func(kind, fields string) client.Raw { return client.Raw(`{"type":"` + kind + `",` + fields + `}`) }
	p := embedded(t, settings{}).guest(0)
	for _, kind := range []string{"create", "seek", "host"} {
		for _, clock := range []string{
			`"perMoveMs":0`, `"perMoveMs":999`, `"perMoveMs":10800001`, `"perMoveMs":"1000"`, `"perMoveMs":1000,"shrinkMs":-1`,
			`"perMoveMs":1000,"shrinkMs":9000000000000000000`, `"initialMs":1000,"shrinkMs":1`,
		} {
			p.refused(message(kind, `"clock":{`+clock+`}`), "bad_rules")
		}
	}
	for _, fields := range []string{
		`"ai":"easy"`, `"side":"both"`, `"moves":["1-0"]`, `"practice":true`, `"clock":{"initialMs":60000}`, `"clock":{"perMoveMs":1209600001}`,
	} {
		p.refused(message("create", `"slow":true,`+fields), "bad_rules")
	}
	p.refused(message("create", `"practice":true`), "bad_rules")
	p.refused(message("create", `"slow":"yes"`), "bad_message")
}

func TestASlowMatchBeginsWithoutItsInviterAndTheGuestMovesFirst(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		inviter, guest := s.guest(0), s.guest(1)
		id := inviter.do(client.Create{Slow: true, Rules: wire.Rules{First: "black"}}).ID
		inviter.do(client.Create{AI: "easy"})
		guest.do(client.Join{Match: id})
		m := guest.move("5-0")
		same(s, "the match", []any{m.Slow, m.Running, m.Takeover, m.Clock.PerMoveMs}, []any{true, "white", false, int64(week)})
		guest.gets(client.Leave{}, "left")
		m = s.stored(id)
		same(s, "the match with nobody there", []any{m.Status, m.Paused, m.White.ClaimInMs == nil}, []any{"playing", false, true})
	})
}

func TestMeGivesTheTimeLeftAsOfSending(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		inviter := s.guest(0)
		s.guest(0).do(client.Join{Match: inviter.do(client.Create{Slow: true}).ID})
		for _, want := range []int64{week, week - 10_000} {
			views := only(inviter.ask(client.Subscribe{Topic: wire.TopicMe}), "me")
			same(s, "the time left", *views[0].Me.Matches[0].TimeLeftMs, want)
			time.Sleep(10 * time.Second)
		}
	})
}

func TestALinksPreviewSaysWhoIsInvitingAndToWhat(t *testing.T) {
	s := embedded(t, settings{web: web.Config{WrongIDsPerMinute: 2}})
	inviter := s.named(0, `Hēmi "<b>`)
	id := inviter.do(client.Create{}).ID
	says := func(path, text string) bool { return strings.Contains(s.fetch(0, path).body, text) }

	same(s, "the name", says("/m/"+id, `og:title" content="Hēmi &#34;&lt;b&gt; invites you`), true)
	same(s, "a live invitation", says("/m/"+id, "Take your time"), false)
	inviter.do(client.MakeSlow{})
	same(s, "a slow invitation", says("/m/"+id, "Take your time"), true)
	s.guest(0).do(client.Join{Match: id})
	same(s, "the name once the seat is taken", says("/m/"+id, "Hēmi"), false)

	id = inviter.do(client.Create{}).ID
	for range 11 { // one more than the burst
		same(s, "the page of a wrong id", says("/m/0000000000", "A match of Mū Tōrere"), true)
	}
	same(s, "the name for somebody who guesses", says("/m/"+id, "Hēmi"), false)
}
