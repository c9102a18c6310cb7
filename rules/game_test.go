package rules_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

func lines(g rules.Game, length int) int {
	if length == 0 {
		return 1
	}
	count := 0
	for _, m := range g.AppendLegal(nil) {
		next, _ := g.Play(m)
		count += lines(next, length-1)
	}
	return count
}

func TestLinesOfPlayMatchTheKnownCounts(t *testing.T) {
	for points, want := range map[int][2]int{6: {120, 21672}, 8: {128, 38820}, 10: {136, 44662}, 12: {136, 45028}} {
		g := start(t, rules.Options{Points: points, MoveLimit: 50})
		if got := [2]int{lines(g, 10), lines(g, 20)}; got != want {
			t.Errorf("%d points: lines of 10 and 20 moves = %v, want %v", points, got, want)
		}
	}
	if got := lines(start(t, rules.Options{Points: 8, Centre: rules.CentreOpening, MoveLimit: 50}), 10); got != 144 {
		t.Errorf("opening rule: %d lines of 10 moves, want 144", got)
	}
}

func TestBestsGameIsWonOnlyUnderTheOpeningRule(t *testing.T) {
	const allButLast = "5-0 4-5 0-4 3-0 4-3 0-4 3-0 2-3 0-2"
	o := rules.Options{Points: 8, First: rules.Black, MoveLimit: 50}
	if _, err := played(t, o, allButLast).Play(move(t, "4-0")); !errors.Is(err, rules.CentreRule) {
		t.Errorf("under always, the last move gives %v, want the centre rule", err)
	}
	o.Centre = rules.CentreOpening
	if g := played(t, o, allButLast+" 4-0"); g.Outcome() != rules.Blocked || g.Turn() != rules.Black {
		t.Errorf("under opening: %v with %v to move, want Black blocked", g.Outcome(), g.Turn())
	}
}

func TestTheOpeningRuleBindsExactlyTwoMovesEach(t *testing.T) {
	g := played(t, rules.Options{Points: 8, Centre: rules.CentreOpening, MoveLimit: 50}, "4-0 5-4 0-5 6-0 5-6")
	for back, want := range []bool{true, true, false, false} {
		if got := g.Undo(back).Position().FreeCentre; got != want {
			t.Errorf("after %d moves the centre is free: %v, want %v", g.Ply()-back, got, want)
		}
	}
}

func TestARefusalGivesTheFirstReasonThatApplies(t *testing.T) {
	for _, c := range []struct {
		before, move string
		want         rules.Illegal
	}{
		{"", "9-0", rules.NoSuchPoint},
		{"", "5-9", rules.NoSuchPoint},
		{"", "260-0", rules.NoSuchPoint},
		{"", "5-4", rules.NotYourPiece},
		{"", "0-1", rules.NotYourPiece},
		{"", "1-5", rules.Occupied},
		{"", "1-1", rules.Occupied},
		{"4-0", "6-4", rules.NotAdjacent},
		{"", "2-0", rules.CentreRule},
	} {
		g := played(t, rules.Standard(), c.before)
		if after, err := g.Play(move(t, c.move)); !errors.Is(err, c.want) || after != g {
			t.Errorf("%s after %q: %v, want %s and no change", c.move, c.before, err, string(c.want))
		}
		if !strings.HasSuffix(c.want.Error(), ".") {
			t.Errorf("%s has no sentence for the player", string(c.want))
		}
	}
}

func TestTheFiftiethMoveDrawsUnlessItBlocks(t *testing.T) {
	for _, want := range []rules.Outcome{rules.Blocked, rules.MoveLimit} {
		g, ok := find(start(t, rules.Standard()), 50, want)
		if !ok {
			t.Fatalf("no game ends by %v on move 50", want)
		}
		if _, err := g.Play(rules.Move{}); !errors.Is(err, rules.ErrOver) || len(g.AppendLegal(nil)) != 0 {
			t.Errorf("after %v: Play gives %v, with legal moves %v", want, err, g.AppendLegal(nil))
		}
		if stuck := len(g.Position().AppendLegal(nil)) == 0; stuck != (want == rules.Blocked) {
			t.Errorf("%v on board %v", want, g.Board())
		}
	}
}

// TestRandomGamesFollowTheRulesAsWritten checks the bit arithmetic against the
// same rules stated over a board's text.
func TestRandomGamesFollowTheRulesAsWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	endings := map[rules.Outcome]int{}
	for range 400 {
		o := rules.Options{Points: 6 + 2*rng.IntN(4), First: rules.Side(rng.IntN(2)), MoveLimit: 10 + rng.IntN(90), Repetition: 3 * rng.IntN(2)}
		if o.Points <= 8 {
			o.Centre = rules.Centre(rng.IntN(2))
		}
		endings[checkRandomGame(t, o, rng)]++
	}
	if len(endings) != 3 {
		t.Errorf("endings = %v, want some of each", endings)
	}
}

func checkRandomGame(t *testing.T, o rules.Options, rng *rand.Rand) rules.Outcome {
	g := start(t, o)
	board := []byte("." + strings.Repeat("w", o.Points/2) + strings.Repeat("b", o.Points/2))
	occurred := map[string]int{}
	for ply := 0; ; ply++ {
		own := "wb"[(int(o.First)+ply)%2]
		legal := legalByText(board, own, o.Centre == rules.CentreAlways || ply < 4)
		state := fmt.Sprintf("%s%c", board, own)
		occurred[state]++
		want := rules.Ongoing
		switch {
		case len(legal) == 0:
			want = rules.Blocked
		case occurred[state] == o.Repetition:
			want, legal = rules.Repetition, nil
		case ply == o.MoveLimit:
			want, legal = rules.MoveLimit, nil
		}
		if g.Board().String() != string(board) || g.Outcome() != want || g.Options() != o || !slices.Equal(g.AppendLegal(nil), legal) {
			t.Fatalf("%+v, ply %d: %v %v %v, want %s %v %v", o, ply, g.Board(), g.Outcome(), g.AppendLegal(nil), board, want, legal)
		}
		if want != rules.Ongoing {
			if g.Undo(ply+5) != start(t, o) {
				t.Fatalf("%+v: undoing everything does not give the start", o)
			}
			return want
		}
		m := legal[rng.IntN(len(legal))]
		next, err := g.Play(m)
		if err != nil || next.Undo(1) != g || next.Move(ply) != m {
			t.Fatalf("%+v, ply %d: %v cannot be played and taken back: %v", o, ply, m, err)
		}
		g, board[m.From], board[m.To] = next, '.', own
	}
}

func legalByText(board []byte, own byte, centreRule bool) (legal []rules.Move) {
	n, to := len(board)-1, slices.Index(board, '.')
	for from, piece := range board {
		next, previous := from%n+1, (from+n-2)%n+1
		slides := from == 0 || to == next || to == previous
		enters := to == 0 && (!centreRule || board[next] != own || board[previous] != own)
		if piece == own && (slides || enters) {
			legal = append(legal, rules.Move{From: uint8(from), To: uint8(to)})
		}
	}
	return legal
}

func TestAMoveAllocatesAtMostOnce(t *testing.T) {
	g, m := played(t, rules.Standard(), "4-0 5-4"), move(t, "0-5")
	if n := testing.AllocsPerRun(100, func() { sink, _ = g.Play(m) }); n > 1 {
		t.Errorf("Play allocates %v times", n)
	}
}

var sink rules.Game

func BenchmarkPlay(b *testing.B) {
	g, _ := find(start(b, rules.Standard()), 25, rules.Ongoing)
	m := g.AppendLegal(nil)[0]
	b.ReportAllocs()
	for b.Loop() {
		sink, _ = g.Play(m)
	}
}
