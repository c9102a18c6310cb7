package hub

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/mutorere/mutorere/hub/internal/catalog"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/store/storetest"
	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// fill stores n public matches, all in one millisecond unless spread. Every
// tenth is still being played, and in the rest "ann" wins, draws and loses in turn.
func fill(tb testing.TB, s *Service, n int, spread bool) {
	game, _ := rules.NewGame(rules.Standard())
	now, op := s.link.Now(), &store.Op{}
	results := []match.Result{{Reason: match.Resigned}, {Reason: match.Agreed}, {Reason: match.Resigned, Winner: rules.Black}}
	for i := range n {
		if spread {
			now++
		}
		players := [2]match.Player{{ID: "ann", Name: "Ann"}, {ID: fmt.Sprint(i), Name: "Swift Heron"}}
		m := match.New(match.Setup{ID: fmt.Sprintf("%010d", i), Kind: match.Public, Game: game, Players: players}, now)
		if m.Status, m.Seats[0].Connected = match.Playing, true; i%10 > 0 {
			m.Status, m.Result, m.EndedAt = match.Over, results[i%10%3], now
		}
		if err := s.matches.AddMatch(op, &record.Match{Match: m}); err != nil {
			tb.Fatal(err)
		}
		if i%500 == 499 || i == n-1 {
			if err := s.link.Do(op); err != nil || op.Conflict {
				tb.Fatal("the matches were not stored", err)
			}
			op = &store.Op{}
		}
	}
}

func TestHistoryPagesThroughMatchesThatEndedTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := startNode(t, storetest.NewMemory(), Config{}, newDice(1), nil)
		fill(t, n.Service, 200, false)
		seen, pages := map[string]bool{}, 0
		for next := ""; pages == 0 || next != ""; pages++ {
			h, err := n.History("ann", next)
			if next = h.Next; err != nil || h.Wins != 60 || h.Draws != 60 || h.Losses != 60 {
				t.Fatalf("%+v (%v)", h, err)
			}
			for _, view := range h.Matches {
				seen[view.Match.ID] = true
			}
		}
		if len(seen) != 180 || pages != 9 {
			t.Fatalf("%d matches in %d pages", len(seen), pages)
		}
	})
}

// BenchmarkLists shows that the lists do not slow down as the store fills. One
// player is in every match, which is the worst case for a record.
func BenchmarkLists(b *testing.B) {
	for _, kind := range []string{"embedded", "redis"} {
		for _, stored := range []int{1000, 100_000} {
			b.Run(fmt.Sprint(kind, "/", stored), func(b *testing.B) {
				config := Config{Data: b.TempDir()}
				if kind == "redis" {
					config.Redis = redistest.Start(b).URL()
				}
				s, err := Open(b.Context(), config)
				if err != nil {
					b.Fatal(err)
				}
				defer s.Close(context.Background())
				fill(b, s, stored, true)
				b.Run("live", func(b *testing.B) {
					for b.Loop() {
						if live, err := s.Live(); len(live) != catalog.LiveListed {
							b.Fatal(len(live), err)
						}
					}
				})
				b.Run("record", func(b *testing.B) {
					for b.Loop() {
						if h, err := s.History("ann", ""); len(h.Matches) != catalog.PageSize {
							b.Fatal(h, err)
						}
					}
				})
			})
		}
	}
}
