//go:build unix

package systemtest

import (
	"encoding/csv"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

const classSize, rounds = 31, 3

// tally is wins, draws and losses by name.
type tally map[string][3]int

func (y tally) count(m wire.Match) {
	for side, seat := range map[string]wire.Seat{"white": m.White, "black": m.Black} {
		line := y[seat.Player.Name]
		switch m.Result.Winner {
		case side:
			line[0]++
		case "":
			line[1]++
		default:
			line[2]++
		}
		y[seat.Player.Name] = line
	}
}

func standings(g wire.Group) tally {
	y := tally{}
	for _, m := range g.Members {
		y[m.Player.Name] = [3]int{m.Wins, m.Draws, m.Losses}
	}
	return y
}

type class struct {
	t       *testing.T
	id      string
	host    *player
	members []*player
}

// steer asks again if need be, since a client does not repeat it after a drop.
func (c class) steer(status string) {
	c.t.Helper()
	asked := -1
	c.host.await("the group is "+status, func(v view) bool {
		if mishaps := len(v.drops) + len(v.refusals); asked < mishaps && c.host.client.Send(client.Steer{Status: status}) == nil {
			asked = mishaps
		}
		return v.group.Status == status
	})
}

// pair has every member seek, and returns the tables and whoever is left over.
func (c class) pair(meanwhile func()) (tables []table, left *player) {
	c.t.Helper()
	for _, p := range c.members {
		if p.play(style{}); !p.view().seeking {
			p.send(client.Seek{Group: c.id})
		}
	}
	c.host.await("everybody waits", func(v view) bool {
		return !slices.ContainsFunc(v.group.Members, func(m wire.Member) bool { return !m.Seeking || m.Playing })
	})
	c.host.send(client.Steer{Status: "open"})
	meanwhile()
	c.steer("open")
	tables, left = c.awaitTables()
	c.steer("paused")
	return tables, left
}

// awaitTables waits until the class is at its boards, and returns them and whoever is left over.
func (c class) awaitTables() (tables []table, left *player) {
	c.t.Helper()
	var seated map[string][]*player
	eventually(c.t, "all but one are paired", func() bool {
		seated = map[string][]*player{}
		for _, p := range c.members {
			id := ""
			if v := p.view(); playing(v) {
				id = v.match.ID
			}
			seated[id] = append(seated[id], p)
		}
		return len(seated[""]) == 1
	})
	c.host.await("the wall shows them", func(v view) bool { return len(v.group.Matches) == classSize/2 })
	for id, players := range seated {
		if id != "" && len(players) != 2 {
			c.t.Fatalf("%d members play match %s", len(players), id)
		} else if id != "" {
			tables = append(tables, table(players))
		}
	}
	return tables, seated[""][0]
}

func TestAClassPlaysThreeRoundsOnTwoNodes(t *testing.T) {
	t.Parallel()
	for _, kill := range []string{"never", "while pairing", "in mid-match"} {
		t.Run("a node is killed "+kill, func(t *testing.T) {
			t.Parallel()
			teach(t, kill)
		})
	}
}

// gather makes a group whose host and every other member are on the doomed node.
func gather(t *testing.T, terms client.Host, doomed, other *node) class {
	t.Helper()
	c := class{t: t, host: arrive(t, doomed, other)}
	c.host.send(terms)
	c.id = c.host.await("the group is made", func(v view) bool { return v.group.ID != "" }).group.ID
	for i := range classSize {
		nodes := []*node{doomed, other, doomed}[i%2:][:2]
		p := connect(t, client.Hello{Name: fmt.Sprintf("Tāne, %d", i)}, nodes...)
		p.send(client.Enter{Group: c.id})
		c.members = append(c.members, p)
	}
	c.host.await("all have entered", func(v view) bool { return len(v.group.Members) == classSize })
	return c
}

func teach(t *testing.T, kill string) {
	doomed, other := startPair(t, "--redis", redistest.Start(t).URL())
	c := gather(t, client.Host{Rules: wire.Rules{MoveLimit: 20}, Clock: longClock}, doomed, other)

	results := tally{}
	var leftBefore *player
	for round := range rounds {
		killAt := func(moment string) {
			if round == 1 && kill == moment {
				doomed.kill()
			}
		}
		tables, left := c.pair(func() { killAt("while pairing") })
		if left == leftBefore {
			t.Errorf("%s was left out twice running", left.view().welcome.Player.Name)
		}
		leftBefore = left
		for _, tb := range tables {
			tb.play(toTheEnd)
		}
		tables[0].await("a move is made", func(v view) bool { return len(v.match.Moves) > 0 })
		killAt("in mid-match")
		for _, tb := range tables {
			results.count(tb.finish(other))
		}
	}

	c.steer("ended")
	for _, p := range append(c.members, c.host) {
		v := p.await("the standings equal the results", func(v view) bool { return maps.Equal(standings(v.group), results) })
		if v.refused(wire.CodeRateLimited) || kill == "never" && len(v.refusals)+len(v.drops) > 0 {
			t.Errorf("somebody was refused or dropped: %s", v)
		}
		// A second match at once would be one that this player never played.
		var record wire.Record
		other.read("/api/me", v.welcome.Token, &record)
		open := connect(t, client.Hello{Token: v.welcome.Token}, other).view().welcome.Matches
		if line := results[v.welcome.Player.Name]; len(open) > 0 || len(record.Matches) != line[0]+line[1]+line[2] {
			t.Errorf("%s played %v, but has %d finished matches and %v", v.welcome.Player.Name, line, len(record.Matches), open)
		}
	}
	if got := c.download(other); !maps.Equal(got, results) {
		t.Errorf("the CSV has %v, but the results are %v", got, results)
	}
}

func (c class) download(n *node) tally {
	status, body := fetch(c.t, n.url()+"/api/groups/"+c.id+"/results.csv", c.host.view().welcome.Token)
	rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if status != http.StatusOK || err != nil || len(rows) != 1+classSize {
		c.t.Fatalf("the CSV is %d %q: %v", status, body, err)
	}
	y := tally{}
	for _, row := range rows[1:] {
		var line [3]int
		for i := range line {
			line[i], err = strconv.Atoi(row[1+i])
			check(c.t, err)
		}
		y[row[0]] = line
	}
	return y
}
