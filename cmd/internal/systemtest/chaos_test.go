//go:build unix

package systemtest

import (
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/redistest"
)

func TestChaos(t *testing.T) {
	t.Parallel()
	store := redistest.StartSentinel(t, password, sentinelPassword)
	proxy := startProxy(t, store.Primary.Addr)
	// The first node goes through the proxy until it is restarted.
	nodes := []*node{startNode(t, "--redis", "redis://:"+password+"@"+proxy.addr)}
	nodes[0].args = []string{"--redis", store.URL()}
	nodes = append(nodes, startNode(t, nodes[0].args...), startNode(t, nodes[0].args...))
	// Players differ in which node they try next, or all would end up on one.
	from := func(i int) *player {
		step := 1 + rand.N(2)
		return arrive(t, nodes[i%3], nodes[(i+step)%3], nodes[(i+2*step)%3])
	}

	// Every pair of nodes has matches, public and private.
	tables := make([]table, form(18, 200))
	for i := range tables {
		begin := []func(a, b *player) table{invite, meet}[i%2]
		tables[i] = begin(from(i), from(i/3)).play(style{think: form(700*time.Millisecond, time.Second)})
	}
	goesOn(tables...)

	drops := func() (n int) {
		for _, tb := range tables {
			n += len(tb[0].view().drops) + len(tb[1].view().drops)
		}
		return n
	}
	suffer := func(name string, fault func()) {
		before, began := drops(), time.Now()
		cost := survive(t, fault, tables...)
		t.Logf("%-28s cost at most %-7s %4d sockets dropped, over in %s", name, cost, drops()-before, time.Since(began).Round(time.Second))
		for _, n := range nodes {
			eventually(t, "every node is ready", n.ready)
		}
	}
	// A fault in a node that holds no socket would prove nothing.
	occupied := func(n *node) *node {
		if n.metric("mutorere_hubs") == 0 {
			t.Fatal("the node has no match")
		}
		return n
	}

	if long {
		suffer("no fault", func() { time.Sleep(outage) })
	}
	suffer("a node cut off from Redis", func() {
		// For a second its writes still arrive, but it never learns so.
		proxy.dropReplies.Store(true)
		time.Sleep(time.Second)
		proxy.dropRequests.Store(true)
		eventually(t, "it sends its players away", func() bool {
			return slices.ContainsFunc(tables, func(tb table) bool { return tb[0].view().closedWith(1013) })
		})
		goesOn(tables...)
		proxy.reset()
	})
	turn := 0
	next := func() *node { turn++; return occupied(nodes[turn%3]) }
	for range form(1, 3) {
		suffer("a node killed", func() { n := next(); n.kill(); time.Sleep(outage); n.start() })
	}
	for range form(1, 3) {
		suffer("a node frozen", func() {
			n := next()
			n.signal(syscall.SIGSTOP)
			goesOn(tables...)
			n.signal(syscall.SIGCONT)
		})
	}
	for range form(1, 3) {
		suffer("a node stopped by SIGTERM", func() { n := next(); n.stop(); n.start() })
	}
	suffer("Redis frozen", func() { store.Primary.Freeze(); time.Sleep(form(outage, 15*time.Second)); store.Primary.Thaw() })
	writeBacks := func() (sum float64) {
		for _, n := range nodes {
			sum += n.metric("mutorere_write_backs_total")
		}
		return sum
	}
	before := writeBacks()
	suffer("Redis restarted empty", store.Primary.Restart)
	if written := int(writeBacks() - before); written < len(tables) {
		t.Errorf("only %d matches were written back", written)
	}
	suffer("Sentinel failover", func() { store.FailOver(store.Primary.Kill) })

	moves := 0
	for _, tb := range tables {
		moves += len(tb.play(toTheEnd)[0].view().match.Moves)
	}
	for i, tb := range tables {
		tb.finish(nodes[i%3])
	}
	t.Logf("%d matches finished; %d moves were made amid the faults", len(tables), moves)
}
