//go:build unix

package systemtest

import (
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// outage is long enough that to charge it to a player would fail a test.
const outage = 2 * mostCost

func TestBothPlayersFinishAfterTheOnlyNodeRestarts(t *testing.T) {
	t.Parallel()
	for _, store := range []string{"embedded", "Redis"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			n := newNode(t)
			if store == "Redis" {
				n.args = []string{"--redis", redistest.Start(t).URL()}
			}
			n.start()
			tables := []table{meet(arrive(t, n), arrive(t, n)).underWay(), invite(arrive(t, n), arrive(t, n)).underWay()}
			t.Log("kill -9 cost", survive(t, func() { n.kill(); time.Sleep(outage); n.start() }, tables...))
			t.Log("SIGTERM cost", survive(t, func() { n.stop(); time.Sleep(outage); n.start() }, tables...))
			for _, tb := range tables {
				tb.finish(n)
			}
		})
	}
}

func TestAKilledNodeLeavesNoGhosts(t *testing.T) {
	t.Parallel()
	store := redistest.Start(t)
	doomed, other := startPair(t, "--redis", store.URL(), "--abandon-after=2s")
	stranded := meet(arrive(t, doomed), arrive(t, doomed)).underWay()
	eventually(t, "the match is listed", func() bool { return other.lists(stranded.id()) })
	dial(t, doomed, "").ask(client.Seek{Rules: longRules, Clock: longClock}, "seeking")
	doomed.kill()

	eventually(t, "the match is no longer listed", func() bool { return !other.lists(stranded.id()) })
	eventually(t, "the match ends", func() bool { return isOver(other.match(stranded.id())) })
	if m := other.match(stranded.id()); m.Result.Reason != "abandoned" || !startsWith(m.Moves, stranded[0].view().match.Moves) {
		t.Errorf("the match ended as %v %v", m.Moves, m.Result)
	}
	fresh := meet(arrive(t, other), arrive(t, other))
	if fresh[1].view().match.ID != fresh.id() {
		t.Error("a newcomer was paired with the dead node's seeker")
	}
}

func health(t *testing.T, n *node) (string, error) {
	program, err := install()
	check(t, err)
	said, err := exec.Command(program, "health", "--url", n.url()+"/readyz").CombinedOutput()
	return string(said), err
}

func TestSIGTERMMovesPlayersToAnotherNode(t *testing.T) {
	t.Parallel()
	const delay = 5 * time.Second
	store := redistest.Start(t)
	leaving, staying := startPair(t, "--redis", store.URL(), "--drain-delay", delay.String())
	tb := across(t, leaving, staying)
	if said, err := health(t, leaving); err != nil {
		t.Errorf("health: %v %s", err, said)
	}
	// Neither a socket that ignores the goodbye nor half a request may hold up the exit.
	dial(t, leaving, "")
	slow, err := net.Dial("tcp", *leaving.addr.Load())
	check(t, err)
	defer slow.Close()

	t.Log("SIGTERM cost", survive(t, func() {
		leaving.signal(syscall.SIGTERM)
		sent := time.Now()
		eventually(t, "the node is not ready", func() bool { return !leaving.ready() })
		if status := leaving.status("/healthz"); status != http.StatusOK || len(tb[0].view().drops) > 0 {
			t.Errorf("during the delay the node answers %d, and its player is %s", status, tb[0].view())
		}
		_, err := io.WriteString(slow, "GET / HTTP/1.1\r\n")
		check(t, err)
		leaving.awaitCleanExit(delay + 10*time.Second - time.Since(sent))
	}, tb))
	if moved, stayed := tb[0].view(), tb[1].view(); !moved.closedWith(1012) || len(stayed.drops) > 0 {
		t.Errorf("want only the first closed, with 1012: %s; %s", moved, stayed)
	}
	tb.finish(staying)
}

func TestANodeWithoutItsStoreIsNotReadyAndStillExitsInTime(t *testing.T) {
	t.Parallel()
	store := redistest.Start(t)
	n := startNode(t, "--redis", store.URL())
	tb := invite(arrive(t, n), arrive(t, n)).underWay()
	survive(t, func() {
		store.Freeze()
		eventually(t, "the node is not ready", func() bool { return !n.ready() })
		if said, err := health(t, n); err == nil || !strings.Contains(said, "503") || n.status("/healthz") != http.StatusOK {
			t.Errorf("health: %v %s", err, said)
		}
		n.stop()
		store.Thaw()
		n.start()
	}, tb)
	tb.finish(n)
}

// hurry plays both sides flat out until the socket fails. It returns the last
// state of each match.
func hurry(s *socket) (seen []wire.Match) {
	for {
		var next client.Message = client.Create{Rules: longRules, Side: "both"}
		last := len(seen) - 1
		if last >= 0 && !isOver(seen[last]) {
			next = client.Move{Ply: len(seen[last].Moves), Move: choose(seen[last], false)}
		}
		event, err := s.try(next, "state")
		switch {
		case err != nil:
			return seen
		case last >= 0 && seen[last].ID == event.State.Match.ID:
			seen[last] = event.State.Match
		default:
			seen = append(seen, event.State.Match)
		}
	}
}

func TestTheEmbeddedStoreKilledAtRandomKeepsWhatItAcknowledged(t *testing.T) {
	t.Parallel()
	n := newNode(t, "--limits=false")
	var all, latest []wire.Match
	verify := func(seen []wire.Match) (moves int) {
		for _, m := range seen {
			if stored := n.match(m.ID); !startsWith(stored.Moves, m.Moves) {
				t.Fatalf("match %s was acknowledged with %v, and reopens with %v", m.ID, m.Moves, stored.Moves)
			}
			moves += len(m.Moves)
		}
		return moves
	}
	kills := 0
	for ; kills < form(20, 400) || len(all) == 0; kills += 2 {
		// The first kill lands while the file is being made or opened, or soon after.
		n.launch()
		time.Sleep(rand.N(30 * time.Millisecond))
		n.kill()
		n.start()
		verify(latest)

		var seen [8][]wire.Match
		var playing sync.WaitGroup
		for i := range seen {
			s := dial(t, n, "")
			playing.Go(func() { seen[i] = hurry(s) })
		}
		time.Sleep(rand.N(300 * time.Millisecond))
		n.kill()
		playing.Wait()
		latest = slices.Concat(seen[:]...)
		all = append(all, latest...)
	}
	n.start()
	moves := verify(all)
	if t.Logf("%d kills, %d matches, %d acknowledged moves", kills, len(all), moves); moves == 0 {
		t.Error("no move was made")
	}
}
