//go:build unix

package systemtest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// startConfinedNode starts a node that has 4,096 descriptors, and on Linux dies if it
// maps more than 512 MiB of data. The race detector alone needs more than that.
func startConfinedNode(t *testing.T, args ...string) *node {
	t.Helper()
	skipStrainIfShort(t)
	limits := "ulimit -n 4096"
	if runtime.GOOS == "linux" && !raceDetector() {
		limits += " && ulimit -d 524288"
	}
	n := newNode(t, args...)
	n.wrapper = []string{"/bin/sh", "-c", limits + ` && exec "$@"`, "sh"}
	// Each thread's stack counts as data, so their number must not depend on the machine.
	n.env = append(n.env, "GOMAXPROCS=2")
	return n.start()
}

// narrow opens sockets for which the system keeps little, so that the server
// soon has to keep the rest.
var narrow = client.Dialer{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{
	Control: func(_, _ string, raw syscall.RawConn) error {
		var err error
		failed := raw.Control(func(fd uintptr) { err = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 2048) })
		return errors.Join(failed, err)
	},
}).DialContext}}}

// watchWithoutReading goes on sending, or the server would soon take the socket for dead.
func watchWithoutReading(t *testing.T, n *node, id string) {
	ctx := t.Context()
	conn, err := narrow.Dial(ctx, n.url())
	check(t, err)
	t.Cleanup(conn.Drop)
	check(t, errors.Join(conn.Send(ctx, client.Hello{}), conn.Send(ctx, client.Watch{Match: id})))
	go func() {
		for conn.Send(ctx, client.Ping{}) == nil {
			time.Sleep(5 * time.Second)
		}
	}()
}

// blockedWriters counts the sockets for which the system takes no more.
func (n *node) blockedWriters() (sum int) {
	_, profile := fetch(n.t, n.admin+"/debug/pprof/goroutine?debug=1", "")
	_, stacks, _ := strings.Cut(profile, "\n")
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		var count int
		if _, err := fmt.Sscan(stack, &count); err == nil && strings.Contains(stack, "waitWrite") {
			sum += count
		}
	}
	return sum
}

// flood sends one message flat out, and requires that the server closes with 1008.
func flood(s *socket, m client.Message) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	var sending sync.WaitGroup
	defer sending.Wait()
	defer cancel()
	sending.Go(func() {
		for s.Send(ctx, m) == nil {
			continue
		}
	})
	var err error
	for err == nil {
		_, err = s.Read(ctx)
	}
	if closed, ok := errors.AsType[*client.CloseError](err); !ok || closed.Code != 1008 {
		s.t.Errorf("a flood of %T ended with %v", m, err)
	}
}

func TestAFloodAndSocketsThatNeverReadLeaveAMatchAlone(t *testing.T) {
	t.Parallel()
	const deaf, mostEach, mostGrowth = 1000, 40.0 / 1024, 4 // sockets, and MiB
	n := startConfinedNode(t, "--redis", redistest.Start(t).URL())
	show, reader := dial(t, n, ""), dial(t, n, "")
	m := show.ask(client.Create{Rules: longRules, Side: "both"}, "state").State.Match
	reader.ask(client.Watch{Match: m.ID}, "state")
	// A spectator who does read sets the pace, so that every state is sent.
	play := func(moves int) {
		for range moves {
			m = step(show, m)
			reader.until(nil, func(seen wire.Match) bool { return len(seen.Moves) == len(m.Moves) })
		}
	}
	play(150) // long states fill buffers sooner
	beside := invite(arrive(t, n), arrive(t, n)).underWay().play(style{think: time.Second})
	before := n.heap()

	for i := range deaf {
		if i%50 == 0 {
			play(1) // a player who did not read for long would be dropped
		}
		watchWithoutReading(t, n, m.ID)
	}
	for n.blockedWriters() < deaf {
		if play(10); len(m.Moves) > 330 {
			t.Fatalf("the buffers of only %d sockets filled", n.blockedWriters())
		}
	}
	stuck := n.heap()
	play(50)
	for _, message := range []client.Message{client.Ping{}, client.Watch{Match: m.ID}, client.Resign{}} {
		flood(dial(t, n, ""), message)
	}
	after := n.heap()

	goesOn(beside)
	t.Logf("heap %.1f MiB before, %.1f with %d sockets stuck, %.1f after 50 more states and the floods", before, stuck, deaf, after)
	if stuck > before+deaf*mostEach || after > stuck+mostGrowth {
		t.Error("memory is not bounded")
	}
	for _, p := range beside {
		v := p.view()
		if t.Logf("a player beside them lost %s of clock in %d moves", v.cost, len(v.match.Moves)/2); len(v.drops)+len(v.refusals) > 0 || long && v.cost > mostCost {
			t.Errorf("a player was disturbed: %s", v)
		}
	}
	beside.finish(n)
}
