package group

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// event plays a Swiss event, and keeps its own account of it, by player id.
type event struct {
	*Group
	tb                    testing.TB
	random                *rand.Rand
	met                   map[[2]string]int
	gap, byes, halfPoints map[string]int
	matches               int
}

func newEvent(tb testing.TB, seed uint64) *event {
	return &event{
		Group: &Group{Host: "host", Status: Paused, Rounds: MaxRounds}, tb: tb, random: rand.New(rand.NewPCG(seed, 0)),
		met: map[[2]string]int{}, gap: map[string]int{}, byes: map[string]int{}, halfPoints: map[string]int{},
	}
}

func (e *event) growTo(size int) {
	for len(e.Members) < size {
		if err := e.Enter(match.Player{ID: fmt.Sprint(e.Entered)}); err != nil {
			e.tb.Fatal(err)
		}
	}
}

// attend returns the members who come to a round, best first.
func (e *event) attend(absentPercent int) (present []string) {
	for _, s := range e.Standings() {
		if e.random.IntN(100) >= absentPercent {
			present = append(present, s.Player.ID)
		}
	}
	return present
}

// pair starts a round, and checks that everybody present has one match or the bye.
func (e *event) pair(present []string) (pairings []Pairing, bye string) {
	pairings, err := e.StartRound(present, func() string { e.matches++; return fmt.Sprint(e.matches) })
	left := slices.Clone(present)
	for _, p := range pairings {
		left = slices.DeleteFunc(left, func(id string) bool { return id == p.Players[0].ID || id == p.Players[1].ID })
	}
	if err != nil || len(pairings) != len(present)/2 || len(left) != len(present)%2 {
		e.tb.Fatalf("%v were paired as %v: %v", present, pairings, err)
	}
	if len(left) == 1 {
		bye = left[0]
	}
	return pairings, bye
}

func (e *event) play(pairings []Pairing, bye string) {
	if bye != "" {
		e.byes[bye]++
		e.halfPoints[bye] += 2
	}
	for _, p := range pairings {
		white, black := p.Players[0].ID, p.Players[1].ID
		e.met[[2]string{white, black}]++
		e.met[[2]string{black, white}]++
		e.gap[white]++
		e.gap[black]--
		m := match.New(match.Setup{Players: p.Players}, 0)
		whiteScore := e.random.IntN(3)
		results := []match.Result{{Reason: match.Blocked, Winner: rules.Black}, {Reason: match.Agreed}, {Reason: match.Blocked}}
		m.Status, m.Result = match.Over, results[whiteScore]
		e.halfPoints[white] += whiteScore
		e.halfPoints[black] += 2 - whiteScore
		e.Tally(p.Match, &m)
	}
}

// rule says whether White may meet Black.
type rule func(white, black string) bool

func (e *event) isNew(white, black string) bool    { return e.met[[2]string{white, black}] == 0 }
func (e *event) balances(white, black string) bool { return e.gap[white] < 2 && e.gap[black] > -2 }
func (e *event) isIdeal(white, black string) bool {
	return e.isNew(white, black) && e.balances(white, black)
}

func (r rule) holds(pairings []Pairing) bool {
	return !slices.ContainsFunc(pairings, func(p Pairing) bool { return !r(p.Players[0].ID, p.Players[1].ID) })
}

func except(players []string, i int) []string { return slices.Concat(players[:i], players[i+1:]) }

// canPair tries every pairing of an even field.
func (r rule) canPair(players []string) bool {
	if len(players) == 0 {
		return true
	}
	first, others := players[0], players[1:]
	for i, other := range others {
		if (r(first, other) || r(other, first)) && r.canPair(except(others, i)) {
			return true
		}
	}
	return false
}

// search reports whether a field can be paired under a rule, and who then has the bye.
func (e *event) search(present []string, r rule) (bye string, possible bool) {
	if len(present)%2 == 0 {
		return "", r.canPair(present)
	}
	for i, player := range slices.Backward(present) {
		if e.byes[player] == e.fewestByes(present) && r.canPair(except(present, i)) {
			return player, true
		}
	}
	return "", false
}

func (e *event) fewestByes(players []string) int {
	return e.byes[slices.MinFunc(players, func(a, b string) int { return e.byes[a] - e.byes[b] })]
}

func TestSmallFieldsArePairedAsWellAsAnExhaustiveSearchCan(t *testing.T) {
	var used [4]int
	for seed := range uint64(600) {
		e, size := newEvent(t, seed), 2+int(seed%11)
		for round := range MaxRounds {
			e.growTo(min(size, size-int(seed%3)+round))
			present := e.attend(10 * int(seed%4))
			if len(present) < 2 {
				continue
			}
			pairings, bye := e.pair(present)
			for i, r := range []rule{e.isIdeal, e.isNew, e.balances, func(_, _ string) bool { return true }} {
				wantBye, possible := e.search(present, r)
				if !possible {
					continue
				}
				if !r.holds(pairings) || bye != wantBye {
					t.Fatalf("seed %d, round %d: %v with the bye %q, but rule %d can be met with the bye %q", seed, round, pairings, bye, i, wantBye)
				}
				used[i]++
				break
			}
			e.play(pairings, bye)
		}
	}
	if slices.Contains(used[:3], 0) {
		t.Errorf("some rule was never the strictest that could be met: %v", used)
	}
}

func TestLargeFieldsHaveNoRepeatsAndBalancedColours(t *testing.T) {
	for _, size := range []int{13, 14, 17, 20, 25, 31, 32, 40, 63, 100, 151, 199, maxMembers} {
		e := newEvent(t, uint64(size))
		for round := range MaxRounds {
			e.growTo(min(size, size-5+round))
			present := e.attend(5)
			pairings, bye := e.pair(present)
			// Late in a small event no such pairing need exist, and these fields are too large to search.
			roomy := 2*(round+1) < len(present)
			if roomy && (!rule(e.isIdeal).holds(pairings) || e.byes[bye] > 0) {
				t.Fatalf("%d members, round %d: %v with the bye %q", size, round, pairings, bye)
			}
			apart := 0
			for _, p := range pairings {
				gap := e.halfPoints[p.Players[0].ID] - e.halfPoints[p.Players[1].ID]
				apart += max(gap, -gap)
			}
			if size >= 40 && apart > 2*len(pairings) {
				t.Fatalf("%d members, round %d: opponents are more than a point apart on average", size, round)
			}
			e.play(pairings, bye)
		}
		for _, s := range e.Standings() {
			buchholz := 0
			for other, halfPoints := range e.halfPoints {
				buchholz += halfPoints * e.met[[2]string{s.Player.ID, other}]
			}
			if s.HalfPoints != e.halfPoints[s.Player.ID] || s.HalfBuchholz != buchholz || s.Byes != e.byes[s.Player.ID] {
				t.Fatalf("%+v, want %d half points and a Buchholz of %d halves", s, e.halfPoints[s.Player.ID], buchholz)
			}
		}
		if !e.Final() || e.CheckNextRound() == nil {
			t.Fatal("the event goes on after its last round")
		}
	}
}

// Sparse graphs have more odd cycles to get round than an event's do.
func TestAPerfectMatchingIsFoundWheneverThereIsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		n := 2 + 2*random.IntN(7)
		edge, names, joined := make([][]bool, n), make([]string, n), map[[2]string]bool{}
		for i := range n {
			edge[i], names[i] = make([]bool, n), fmt.Sprint(i)
			for j := range i {
				edge[i][j] = random.IntN(n) < 3
				edge[j][i], joined[[2]string{names[i], names[j]}] = edge[i][j], edge[i][j]
			}
		}
		m, found := perfectMatching(edge)
		if found != rule(func(a, b string) bool { return joined[[2]string{a, b}] }).canPair(names) {
			t.Fatalf("found is %v for %v", found, edge)
		}
		for v := 0; found && v < n; v++ {
			if !edge[v][m.mate[v]] || m.mate[m.mate[v]] != v {
				t.Fatalf("%v is no matching of %v", m.mate, edge)
			}
		}
	}
}

func BenchmarkPairTheLastRoundOf200(b *testing.B) {
	e := newEvent(b, 1)
	e.growTo(maxMembers)
	for range MaxRounds - 1 {
		e.play(e.pair(e.attend(0)))
	}
	present := e.attend(0)
	for b.Loop() {
		g := e.Clone()
		if _, err := g.StartRound(present, anyID); err != nil {
			b.Fatal(err)
		}
	}
}

func TestSpeedAloneEarnsNoPlace(t *testing.T) {
	g := &Group{Members: []Member{
		{Number: 1, Wins: 3, Draws: 20, Losses: 4}, {Number: 2, Draws: 30}, {Number: 3, Wins: 1},
		{Number: 4, Wins: 2, Losses: 2}, {Number: 5},
	}}
	var got [][2]int
	for _, s := range g.Standings() {
		got = append(got, [2]int{s.Number, s.Place})
	}
	if want := [][2]int{{3, 1}, {4, 2}, {2, 3}, {5, 3}, {1, 5}}; !slices.Equal(got, want) {
		t.Fatalf("numbers and places are %v, want %v", got, want)
	}
}

func TestMembersOfOneNameAreToldApart(t *testing.T) {
	const long = "Māmāmāmāmāmāmāmāmāmāmāmā"
	g := &Group{}
	for i, name := range []string{"Mere", "mere", "Mere (2)", "Mere", long, long} {
		g.Members = append(g.Members, Member{Number: i + 1, Player: match.Player{Name: name}})
	}
	names := g.Names()
	for i, want := range []string{"Mere", "mere (3)", "Mere (2)", "Mere (4)", long, "Māmāmāmāmāmāmāmāmāmā (2)"} {
		if names[i+1] != want {
			t.Errorf("member %d is %q, want %q", i+1, names[i+1], want)
		}
	}
}

func TestAnEmojiMakesOneNameHoweverAKeyboardWritesIt(t *testing.T) {
	for _, pair := range [][2]string{
		{"Mere ❤", "Mere ❤\ufe0f"},
		{"☺\ufe0f", "☺\ufe0e"},
		{"1\ufe0f\u20e3", "1\u20e3"},
		{"🥝🥝", "🥝\u200d🥝"},
	} {
		var g Group
		for i, name := range pair {
			g.Members = append(g.Members, Member{Number: i + 1, Player: match.Player{Name: name}})
		}
		if names := g.Names(); names[1] != pair[0] || names[2] != pair[1]+" (2)" {
			t.Errorf("%+q are shown as %+q and %+q", pair, names[1], names[2])
		}
	}
}
