//go:build unix

package systemtest

import (
	"maps"
	"testing"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// startRound asks again after a drop, as a host would who saw no new round. Nobody
// moves until it returns, so a request too many is refused.
func (c class) startRound(round int, meanwhile func()) []table {
	c.t.Helper()
	for _, p := range c.members {
		p.play(style{})
	}
	drops := len(c.host.view().drops)
	next := client.Steer{NextRound: true}
	c.host.send(next)
	meanwhile()
	c.host.await("the round starts", func(v view) bool {
		if drops < len(v.drops) && c.host.client.Send(next) == nil {
			drops = len(v.drops)
		}
		return v.group.Round == round
	})
	tables, _ := c.awaitTables()
	return tables
}

func TestAnEventGoesOnWhenANodeIsKilledAsARoundStarts(t *testing.T) {
	t.Parallel()
	doomed, other := startPair(t, "--redis", redistest.Start(t).URL())
	c := gather(t, client.Host{Rules: wire.Rules{MoveLimit: 20}, Clock: longClock, Rounds: rounds}, doomed, other)
	c.host.send(client.Steer{Share: new(true)})
	key := c.host.await("the link is made", func(v view) bool { return v.group.WatchKey != "" }).group.WatchKey

	results := tally{}
	for round := 1; round <= rounds; round++ {
		tables := c.startRound(round, func() {
			if round == 2 {
				doomed.kill()
			}
		})
		for _, tb := range tables {
			tb.play(toTheEnd)
		}
		for _, tb := range tables {
			results.count(tb.finish(other))
		}
	}

	wall := c.host.await("the standings are final", func(v view) bool { return v.group.Final }).group
	var watched wire.Event
	other.read("/api/events/"+key, "", &watched)
	for name, got := range map[string]tally{"wall": standings(wall), "watch link": standings(watched.Group), "CSV": c.download(other)} {
		if !maps.Equal(got, results) {
			t.Errorf("the %s has %v, but the results are %v", name, got, results)
		}
	}
	byes := 0
	for _, m := range wall.Members {
		byes += m.Byes
	}
	if len(wall.Finished) != rounds*(classSize/2) || byes != rounds {
		t.Errorf("%d rounds had %d matches and %d byes", rounds, len(wall.Finished), byes)
	}
}
