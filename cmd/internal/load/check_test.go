package load

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func afterTwoMoves() *wire.State {
	return &wire.State{You: "white", Match: wire.Match{
		ID: "m", Version: 4, Status: "playing", Rules: wire.Rules{Points: 8, First: "white", Centre: "always", MoveLimit: 50},
		Moves: []string{"4-0", "5-4"}, Board: "wwwwb.bbb", Turn: "white", Legal: []string{"0-5"},
	}}
}

func TestEachKindOfWrongStateIsCaught(t *testing.T) {
	for want, spoil := range map[string]func(*wire.State){
		"the board is":    func(s *wire.State) { s.Match.Board = ".wwwwbbbb" },
		"the turn is":     func(s *wire.State) { s.Match.Turn = "black" },
		"the legal moves": func(s *wire.State) { s.Match.Legal = []string{"1-5"} },
		"is illegal":      func(s *wire.State) { s.Match.Version, s.Match.Moves = 5, append(s.Match.Moves, "2-5") },
		"were lost":       func(s *wire.State) { s.Match.Moves = s.Match.Moves[:1] },
		"did not rise":    func(s *wire.State) { s.Match.Moves = append(s.Match.Moves, "0-5") },
		"seat changed":    func(s *wire.State) { s.You = "black" },
		"rules changed":   func(s *wire.State) { s.Match.Rules.MoveLimit = 60 },
		"negative":        func(s *wire.State) { s.Match.Black.ClockMs = new(int64(-1)) },
		"the status is":   func(s *wire.State) { s.Match.Status, s.Match.Legal = "over", nil },
		"result on the board": func(s *wire.State) {
			s.Match.Status, s.Match.Legal, s.Match.Result = "over", nil, &wire.Result{Winner: "black", Reason: "blocked"}
		},
	} {
		var c checker
		if err := c.check(afterTwoMoves()); err != nil {
			t.Fatal(err)
		}
		spoilt := afterTwoMoves()
		spoil(spoilt)
		if err := c.check(spoilt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if err := c.check(afterTwoMoves()); err != nil {
			t.Errorf("after %q, a sound state got %v", want, err)
		}
	}
}

func second(n int) time.Time { return time.Unix(int64(1000+n), 0) }

func TestOverlappingDropsAreOneOutage(t *testing.T) {
	got := outages([]Drop{
		{second(20), time.Time{}, time.Time{}},
		{second(1), second(4), second(7)},
		{second(0), second(5), second(6)},
	}, second(30))
	want := []Outage{{Sockets: 2, DownSeconds: 4, RejoinSeconds: 3}, {Sockets: 1, Missing: 1, DownSeconds: 10}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if err := (&Report{Outages: got}).Err(); err == nil || err.Error() != "sockets that never came back: 1" {
		t.Errorf("the verdict is %v", err)
	}
}

func TestAStallAtTheEndIsChargedForEveryMoveThatItHeldUp(t *testing.T) {
	r := &run{Config: Config{Pace: time.Second}, start: second(0)}
	r.end.Store(new(second(10)))
	var stalled table
	stalled.schedule(second(6))
	stalled.send(0, second(6), r.Pace)
	unanswered := r.chargeMissing(&stalled, second(12))
	// The moves due at 6, 7, 8 and 9 s are 6, 5, 4 and 3 s late.
	if got := r.opponent.summary(); unanswered != 1 || got.Count != 4 || int(got.Max/1000) != 6 || int(got.P50/1000) != 4 {
		t.Errorf("%d unanswered, and %+v", unanswered, got)
	}
}

func TestAMoveReachesTheStandWithItsLastSpectator(t *testing.T) {
	s := &stand{match: "m", clients: make([]*client.Client, 2), progress: make(chan struct{}, 1)}
	s.arrive("m", 0, second(3))
	s.arrive("m", 0, second(2))
	s.arrive("m", 1, second(4))
	s.arrive("earlier", 1, second(5))
	if got := s.await(t.Context(), 1, 0); !reflect.DeepEqual(got, []time.Time{second(3)}) {
		t.Errorf("got %v", got)
	}
}
