package group

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

func class(t *testing.T, size int) *Group {
	g := &Group{Host: "host", Status: Open}
	for i := range size {
		if err := g.Enter(match.Player{ID: fmt.Sprint(i)}); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func free(since match.Millis, players ...string) (seekers []Seeker) {
	for _, p := range players {
		seekers = append(seekers, Seeker{p, since})
	}
	return seekers
}

func anyID() string { return "match" }

func TestRoundsAreFair(t *testing.T) {
	for _, size := range []int{3, 5, 31, maxMembers - 1} {
		g := class(t, size)
		leftOver, rounds := "", min(size, 6)
		met := map[[2]string]int{}
		for round := range rounds {
			now := match.Millis(round+1) * 60_000
			var waiting []string
			for _, m := range g.Members {
				waiting = append(waiting, m.Player.ID)
			}
			pairings, _ := g.Pair(free(now-patience, waiting...), now, anyID)
			for _, p := range pairings {
				a, b := p.Players[0].ID, p.Players[1].ID
				waiting = slices.DeleteFunc(waiting, func(id string) bool { return id == a || id == b })
				met[[2]string{min(a, b), max(a, b)}]++
			}
			if len(pairings) != size/2 || len(waiting) != 1 || waiting[0] == leftOver {
				t.Fatalf("%d members, round %d: %d matches, and %v left over after %s", size, round, len(pairings), waiting, leftOver)
			}
			leftOver = waiting[0]
		}
		if played := rounds * (size / 2); len(met) < played*8/10 {
			t.Errorf("%d members: only %d of %d matches were between new opponents", size, len(met), played)
		}
	}
}

func TestTwoWhoJustMetWaitBrieflyForSomebodyNew(t *testing.T) {
	g := class(t, 3)
	g.Pair(free(0, "0", "1"), 1, anyID)
	if pairings, again := g.Pair(free(100, "0", "1"), 100, anyID); pairings != nil || again != 100+patience {
		t.Fatalf("%v, again at %d", pairings, again)
	}
	pairings, _ := g.Pair(free(100, "0", "1"), 100+patience, anyID)
	if len(pairings) != 1 || pairings[0].Players[rules.White].ID != "1" {
		t.Fatalf("want a match with colours swapped, got %v", pairings)
	}
}

func TestAGroupOfTwoNeverWaits(t *testing.T) {
	g := class(t, 2)
	for now := range match.Millis(3) {
		if pairings, _ := g.Pair(free(now, "0", "1"), now, anyID); len(pairings) != 1 {
			t.Fatalf("round %d: %v", now, pairings)
		}
	}
}

func TestAResultCountsOnce(t *testing.T) {
	g := class(t, 2)
	pairings, _ := g.Pair(free(0, "1", "0"), 1, anyID)
	m := match.New(match.Setup{Players: pairings[0].Players}, 0)
	m.Status, m.Result = match.Over, match.Result{Reason: match.Blocked, Winner: rules.White}
	g.Tally("match", &m)
	g.Tally("match", &m)
	if s := g.Standings(); s[0].Player.ID != "1" || s[0].Wins != 1 || s[1].Losses != 1 || len(g.Playing) != 0 {
		t.Fatalf("%+v", s)
	}
}

func TestACloneSharesNothingThatChanges(t *testing.T) {
	g := class(t, 4)
	g.Pair(free(0, "0", "1", "2", "3"), 1, anyID)
	before := fmt.Sprint(*g)
	clone := g.Clone()
	clone.Pair(free(0, "0", "1", "2", "3"), 2, anyID)
	clone.Tally("match", nil)
	if err := clone.Steer("host", Steering{Remove: "0"}, 3); err != nil || fmt.Sprint(*g) != before {
		t.Fatalf("%v: %v became %v", err, before, *g)
	}
}
