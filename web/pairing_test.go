package web_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// lastAnnounced checks that the latest "paired" taken came just before a state of
// its match, and returns that match's id.
func (p *peer) lastAnnounced() string {
	p.site.Helper()
	for i, e := range slices.Backward(p.taken) {
		if e.Paired == nil {
			continue
		}
		if next := p.taken[i+1].State; next == nil || next.Match.ID != e.Paired.Match {
			p.site.Errorf("%s was followed by %s", e.Raw, p.taken[i+1].Raw)
		}
		return e.Paired.Match
	}
	return ""
}

// hasBeenSent waits for a message that may have been taken already.
func (p *peer) hasBeenSent(kind string) {
	p.site.Helper()
	p.until(func() bool { return only(p.taken, kind) != nil })
}

// openGroup returns a seek in a new, open group that these players have entered.
func (s *site) openGroup(members ...*peer) client.Seek {
	s.Helper()
	id := s.host(client.Host{}).steer(client.Steer{Status: "open"}).ID
	for _, member := range members {
		member.gets(client.Enter{Group: id}, "group")
	}
	return client.Seek{Group: id}
}

func TestPairedComesJustBeforeTheStateThatEndsASeek(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		a, b := s.guest(0), s.guest(1)
		for _, game := range []table{s.public(client.Seek{}), s.pair(a, b, s.openGroup(a, b))} {
			same(s, "the announcements", []string{game.white.lastAnnounced(), game.black.lastAnnounced()}, []string{game.id, game.id})
			game.white.gets(client.Cancel{}, "paired")

			tab := game.black.again(0)
			tab.do(client.Join{Match: game.id})
			same(s, "the announcement of a plain join", tab.lastAnnounced(), "")
		}
		game := s.public(client.Seek{})
		tab := game.black.again(0)
		tab.do(client.Seek{})
		same(s, "the announcement of a running match", tab.lastAnnounced(), game.id)
	})
}

func TestASeekEndsWhenAMatchWithAFriendStarts(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host, friend := s.guest(0), s.guest(1)
		friendsTab := friend.again(0)
		host.gets(client.Seek{}, "seeking")
		friendsTab.gets(client.Seek{Rules: wire.Rules{Points: 6}}, "seeking")
		host.do(client.Create{Side: "both"})
		id := host.do(client.Create{}).ID
		same(s, "the seekers while the invitation waits", s.metric("seekers"), 2)

		friend.do(client.Join{Match: id})
		host.hasBeenSent("cancelled")
		friendsTab.hasBeenSent("cancelled")
		s.public(client.Seek{})
		same(s, "the host's matches", len(host.again(1).Matches), 2)
	})
}

func TestASeekEndsWhenASeatIsTakenBack(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		for _, game := range []table{s.public(client.Seek{}), s.private(client.Create{})} {
			game.black.gets(client.Leave{}, "left")
			game.black.gets(client.Seek{}, "seeking")
			game.black.again(0).do(client.Join{Match: game.id})
			game.black.hasBeenSent("cancelled")
			s.public(client.Seek{})
		}
	})
}

func TestASeatInASecondPairedMatchCannotBeTakenBack(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		first := s.public(client.Seek{})
		p := first.black.again(0)
		first.black.gets(client.Leave{}, "left")
		s.pair(p, s.guest(1), client.Seek{})
		same(s, "the reason", p.refused(client.Join{Match: first.id}, "not_allowed").Reason, "in_match")
		same(s, "the stand-in", s.stored(first.id).Black.AI, "medium")

		p.do(client.Resign{})
		same(s, "the stand-in once the player is free", p.do(client.Join{Match: first.id}).Black.AI, "")
	})
}

func TestOnlyOneOfTwoSeatsTakenBackAtOnceIsGiven(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		s.together(10, func(i int) {
			p := s.guest(0)
			var ids []string
			for range 2 {
				tab := p.again(0)
				ids = append(ids, s.pair(tab, s.guest(1), client.Seek{Rules: wire.Rules{MoveLimit: 20 + i}}).id)
				tab.gets(client.Leave{}, "left")
			}
			tabs, refused := []*peer{p.again(0), p.again(1)}, make([]bool, 2)
			s.together(2, func(n int) { refused[n] = only(tabs[n].ask(client.Join{Match: ids[n]}), "error") != nil })
			same(s, "the joins refused", count(refused, true), 1)
		})
	})
}

func TestAPublicRematchDoesNotStartForABusyPlayer(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		game := s.public(client.Seek{})
		game.black.do(client.Resign{})
		game.black.do(rematch)
		next := game.white.do(rematch).Next
		game.white.do(client.Join{Match: next})
		s.pair(game.white.again(0), s.guest(1), client.Seek{})
		game.black.do(client.Join{Match: next})
		game.black.ends("", "aborted")
	})
}

func TestASeekInAGroupWaitsForAPublicMatchToEnd(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		game, classmate := s.public(client.Seek{}), s.guest(0)
		seek := s.openGroup(game.black, classmate)
		game.black.gets(seek, "seeking")
		classmate.gets(seek, "seeking")
		time.Sleep(5 * time.Second)
		same(s, "the classmate's matches", classmate.again(0).Matches, []string{})

		game.white.do(client.Resign{})
		freed := time.Now()
		id := classmate.sees(playing).ID
		game.black.sees(func(m wire.Match) bool { return m.ID == id })
		between(s, "the wait", time.Since(freed), 0, time.Second)
	})
}

func TestAPublicSeekThatAGroupMatchHoldsUpBlocksNobodyAndCanBeCancelled(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		a, b := s.guest(0), s.guest(1)
		s.pair(a, b, s.openGroup(a, b))
		a.gets(client.Seek{}, "seeking")
		s.public(client.Seek{})
		a.gets(client.Cancel{}, "cancelled")
	})
}
