package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func (p *peer) member(name string) wire.Member {
	for _, m := range p.Group.Members {
		if m.Player.Name == name {
			return m
		}
	}
	return wire.Member{}
}

func TestASwissEventRunsFromItsFirstRoundToItsResults(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host := s.host(client.Host{Title: "  Te  Kura ", Days: 7, Rounds: 2})
		id, next := host.Group.ID, client.Steer{NextRound: true}
		same(s, "the title", host.Group.Title, "Te Kura")
		host.refused(client.Host{Rounds: 16}, "bad_message")
		host.refused(client.Host{Title: strings.Repeat("ā", 61)}, "bad_name")
		same(s, "the answers for the code and for another", []int{host.get("/api/groups/" + id).status, host.get("/api/groups/000000").status},
			[]int{http.StatusOK, http.StatusNotFound})

		mere := host.admits(0, "Mere")
		mere.refused(client.Seek{Group: id}, "not_allowed")
		host.refused(next, "not_allowed")
		other, tama := host.admits(1, "Mere"), host.admits(1, "Tama")
		mere.refused(next, "not_allowed")
		other.gets(client.Seek{}, "seeking")
		g := host.steer(next)
		same(s, "the first round", []any{g.Round, g.Status, len(g.Matches)}, []any{1, "open", 1})
		// The bye is drawn by lot.
		members := map[string]*peer{"Mere": mere, "Mere (2)": other, "Tama": tama}
		winner, loser := g.Matches[0].White, g.Matches[0].Black
		spare := g.Members[0].Player.Name
		same(s, "the bye and an opponent", []any{host.member(spare).Bye, host.member(winner).Opponent}, []any{true, loser})
		same(s, "the two players' match", members[winner].sees(playing).ID, members[loser].sees(playing).ID)
		host.refused(next, "not_allowed")

		left := members[loser].do(client.Resign{})
		host.until(func() bool { return len(host.Group.Finished) == 1 })
		same(s, "the finished match", []any{host.Group.Finished[0].Result, host.Group.Final}, []any{*left.Result, false})

		second := host.steer(next).Matches[0].ID
		same(s, "the leaders' match", members[spare].sees(playing).ID, second)
		mere.refused(client.Steer{Stop: second}, "not_allowed")
		host.refused(client.Steer{Stop: "0000000000"}, "not_found")
		g = host.steer(client.Steer{Stop: second})
		same(s, "the end", []any{g.Final, g.Finished[0].Result}, []any{true, wire.Result{Reason: "aborted"}})
		host.refused(next, "not_allowed")
		lines := strings.Split(host.results(), "\r\n")
		slices.Sort(lines[1:])
		want := []string{"\ufeffname,wins,draws,losses,points,buchholz,byes,place", "", winner + ",1,0,0,1,2,0,1", loser + ",0,0,1,1,2,1,1", spare + ",0,0,0,1,2,1,1"}
		slices.Sort(want[1:])
		same(s, "the file", lines, want)
		same(s, "what decided a place", host.member(winner).Tie, "shared")
	})
}

func TestARemovedNameIsGoneUntilItsOwnerIsReadmitted(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host := s.host(client.Host{})
		seek := client.Seek{Group: host.Group.ID}
		key := host.steer(client.Steer{Status: "open", Share: new(true)}).WatchKey
		rude, sam := host.admits(1, "Rude"), host.admits(0, "Sam")
		s.pair(rude, sam, seek)
		old := sam.do(client.Resign{}).ID
		host.until(func() bool { return len(host.Group.Finished) == 1 })
		sam.do(client.Offer{Kind: "rematch"})
		rude.send(client.Offer{Kind: "rematch"})
		rematch := rude.sees(func(m wire.Match) bool { return m.Next != "" }).Next
		rude.gets(seek, "seeking")
		sam.gets(seek, "seeking")
		host.until(func() bool { return len(host.Group.Matches) == 1 })
		running := host.Group.Matches[0].ID
		timesShown := func() (count int) {
			// Only the host's own node is sure to have heard of a change when it answers a watch link.
			answers := []answer{s.fetch(0, "/api/events/"+key)}
			for _, path := range []string{"matches/" + old, "matches/" + rematch, "matches/" + running, "groups/" + seek.Group + "/results.csv"} {
				answers = append(answers, host.get("/api/"+path))
			}
			for _, a := range answers {
				same(s, "the status", a.status, http.StatusOK)
				if strings.Contains(a.body, "Rude") {
					count++
				}
			}
			return count
		}
		same(s, "the places that show the name", timesShown(), 5)

		g := host.steer(client.Steer{Remove: rude.Player.ID})
		same(s, "the removed", g.Removed, []wire.Member{{Player: wire.Player{ID: rude.Player.ID, Name: "Removed player"}, Wins: 1}})
		rude.again(1).do(client.Join{Match: running})
		same(s, "the places that show it after the removal", timesShown(), 0)

		host.steer(client.Steer{Readmit: rude.Player.ID})
		same(s, "the places that show it after readmission", timesShown(), 5)
		same(s, "the standings", host.standings(), map[string]tally{"Rude": {1, 0, 0}, "Sam": {0, 0, 1}})
	})
}

func TestARemovedNameIsGoneFromRematchesThatWereAborted(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host := s.host(client.Host{})
		host.steer(client.Steer{Status: "open"})
		rude, sam := host.admits(1, "Rude"), host.admits(0, "Sam")
		s.pair(rude, sam, client.Seek{Group: host.Group.ID})
		sam.do(client.Resign{})
		sam.do(client.Offer{Kind: "rematch"})
		rude.send(client.Offer{Kind: "rematch"})
		rematch := rude.sees(func(m wire.Match) bool { return m.Next != "" }).Next
		rude.do(client.Join{Match: rematch})
		rude.gets(client.Leave{}, "left")
		shown := func() []any {
			m := read[wire.Match](s, host.get("/api/matches/"+rematch), http.StatusOK)
			names := []string{m.White.Player.Name, m.Black.Player.Name}
			slices.Sort(names)
			return []any{m.Result.Reason, names}
		}

		host.steer(client.Steer{Remove: rude.Player.ID})
		same(s, "the rematch after the removal", shown(), []any{"aborted", []string{"Removed player", "Sam"}})
		host.steer(client.Steer{Readmit: rude.Player.ID})
		same(s, "the rematch after readmission", shown(), []any{"aborted", []string{"Rude", "Sam"}})
	})
}

func TestAWatchLinkHidesTheCodeAndCanBeRevoked(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host := s.host(client.Host{})
		same(s, "the key of a new group", host.Group.WatchKey, "")
		key := host.steer(client.Steer{Status: "open", Share: new(true)}).WatchKey
		same(s, "the key after sharing again", host.steer(client.Steer{Share: new(true)}).WatchKey, key)
		aroha, sam := host.admits(0, "Aroha"), host.admits(1, "Sam")
		same(s, "a member's key", sam.Group.WatchKey, "")
		s.pair(aroha, sam, client.Seek{Group: host.Group.ID})
		sam.do(client.Resign{})
		host.until(func() bool { return len(host.Group.Finished) == 1 })

		parent, watch := s.guest(1), client.Subscribe{Topic: wire.TopicEvent, Key: key}
		parent.refused(client.Subscribe{Topic: wire.TopicEvent}, "bad_message")
		parent.refused(client.Subscribe{Topic: wire.TopicEvent, Key: host.Group.ID}, "not_found")
		parent.refused(client.Enter{Group: key}, "not_found")
		parent.send(watch)
		event := parent.await("event")
		same(s, "the event has the code", strings.Contains(string(event.Raw), host.Group.ID), false)
		same(s, "the finished matches", event.Event.Group.Finished, host.Group.Finished)

		host.steer(client.Steer{HideStandings: new(true)})
		for !event.Event.Group.HideStandings {
			event = parent.await("event")
		}
		body := host.get("/api/events/" + key).body
		for _, secret := range []string{host.Group.ID, `"wins":1`, `"points":1`, `"place"`, `"finished"`} {
			same(s, "hidden standings show "+secret, strings.Contains(body, secret), false)
		}
		host.steer(client.Steer{Share: new(false)})
		same(s, "why the subscription ended", parent.await("unsubscribed").Unsubscribed.Reason, "revoked")
		parent.refused(watch, "not_found")
		same(s, "the route's answer", host.get("/api/events/"+key).status, http.StatusNotFound)
	})
}
