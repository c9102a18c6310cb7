//go:build unix

package systemtest

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// mostCost is the most clock time that one fault may take from a player.
const mostCost = 3 * time.Second

// A match that outlasts any test. With no increment, a clock shows what it was charged.
var (
	longRules = wire.Rules{MoveLimit: 400}
	longClock = wire.Clock{InitialMs: 30 * 60_000}
)

// table is the two players of one match.
type table [2]*player

func arrive(t *testing.T, nodes ...*node) *player {
	t.Helper()
	return connect(t, client.Hello{}, nodes...)
}

// startPair starts two nodes of one service.
func startPair(t *testing.T, args ...string) (a, b *node) {
	t.Helper()
	return startNode(t, args...), startNode(t, args...)
}

// across starts a public match whose players are on different nodes, and can move to the other.
func across(t *testing.T, a, b *node) table {
	t.Helper()
	return meet(arrive(t, a, b), arrive(t, b, a)).underWay()
}

func playing(v view) bool { return v.match.Status == "playing" }

// invite starts a private match, in which the host has White.
func invite(host, guest *player) table {
	host.t.Helper()
	host.send(client.Create{Rules: longRules, Clock: longClock, Side: "white"})
	guest.send(client.Join{Match: host.await("the match is made", func(v view) bool { return v.match.ID != "" }).match.ID})
	return table{host, guest}.await("the match begins", playing)
}

// meet starts a public match.
func meet(a, b *player) table {
	a.t.Helper()
	a.send(client.Seek{Rules: longRules, Clock: longClock})
	b.send(client.Seek{Rules: longRules, Clock: longClock})
	return table{a, b}.await("they are paired", playing)
}

func (tb table) id() string { return tb[0].view().match.ID }

func (tb table) await(what string, holds func(view) bool) table {
	tb[0].t.Helper()
	for _, p := range tb {
		p.await(what, holds)
	}
	return tb
}

func (tb table) play(s style) table {
	for _, p := range tb {
		p.play(s)
	}
	return tb
}

// goesOn waits until each player of each table has made one more whole turn.
func goesOn(tables ...table) {
	tables[0][0].t.Helper()
	plies := make([]int, len(tables))
	for i, tb := range tables {
		plies[i] = max(len(tb[0].view().match.Moves), len(tb[1].view().match.Moves))
	}
	for i, tb := range tables {
		tb.await("the match goes on", func(v view) bool { return len(v.match.Moves) >= plies[i]+3 })
	}
}

// underWay has the players play steadily, and waits until both clocks have run.
func (tb table) underWay() table {
	tb[0].t.Helper()
	goesOn(tb.play(steadily))
	return tb
}

// survive requires that play goes on after a fault, and that the fault took
// little from any clock. It returns the most that it took.
func survive(t *testing.T, fault func(), tables ...table) (worst time.Duration) {
	t.Helper()
	before := map[*player]time.Duration{}
	for _, tb := range tables {
		before[tb[0]], before[tb[1]] = tb[0].view().cost, tb[1].view().cost
	}
	fault()
	goesOn(tables...)
	var unluckiest view
	for p, cost := range before {
		if v := p.view(); v.cost-cost > worst {
			worst, unluckiest = v.cost-cost, v
		}
	}
	if worst > mostCost {
		t.Errorf("the fault cost a player %s of clock: %s", worst, unluckiest)
	}
	return worst.Round(time.Millisecond)
}

// finish plays to the end, and requires that the match was decided on the board
// and is stored as both players saw it.
func (tb table) finish(n *node) wire.Match {
	t := tb[0].t
	t.Helper()
	tb.play(toTheEnd).await("the match is over", view.over)
	stored := n.match(tb.id())
	if stored.Result == nil || stored.Result.Reason != "blocked" && stored.Result.Reason != "move_limit" {
		t.Fatalf("match %s is stored with the result %v", stored.ID, stored.Result)
	}
	for _, p := range tb {
		if seen := p.view().match; !slices.Equal(seen.Moves, stored.Moves) || *seen.Result != *stored.Result {
			t.Errorf("a player saw %v %v, but the store has %v %v", seen.Moves, seen.Result, stored.Moves, stored.Result)
		}
	}
	return stored
}

// socket is one connection that a test drives step by step.
type socket struct {
	*client.Conn
	t     *testing.T
	token string
}

func dial(t *testing.T, n *node, token string) *socket {
	t.Helper()
	conn, err := client.Dial(t.Context(), n.url())
	check(t, err)
	t.Cleanup(conn.Drop)
	s := &socket{Conn: conn, t: t}
	s.token = s.ask(client.Hello{Token: token}, "welcome").Welcome.Token
	return s
}

func (s *socket) try(m client.Message, answer string) (client.Event, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	if m != nil {
		if err := s.Send(ctx, m); err != nil {
			return client.Event{}, err
		}
	}
	return s.Await(ctx, answer)
}

// ask sends a message, unless it is nil, and waits for a type of answer.
func (s *socket) ask(m client.Message, answer string) client.Event {
	s.t.Helper()
	event, err := s.try(m, answer)
	if err != nil {
		s.t.Fatalf("%T awaiting %s: %v", m, answer, err)
	}
	return event
}

// until sends a message, unless it is nil, and waits for a state that passes a test.
func (s *socket) until(m client.Message, holds func(wire.Match) bool) wire.Match {
	s.t.Helper()
	for ; ; m = nil {
		if match := s.ask(m, "state").State.Match; holds(match) {
			return match
		}
	}
}

func isOver(m wire.Match) bool { return m.Status == "over" }
