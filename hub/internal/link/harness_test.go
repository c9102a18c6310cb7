package link_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/store/storetest"
	"github.com/mutorere/mutorere/match"
)

// world is a store and a fake clock. Tests give times in milliseconds since it began.
// The nodes that a test starts first send their heartbeats just after each multiple of 500.
type world struct {
	t      *testing.T
	memory *storetest.Memory
	began  time.Time
}

// simulate runs a test on a fake clock. The test fails if it leaves a goroutine behind.
func simulate(t *testing.T, test func(*testing.T, *world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(t, &world{t: t, memory: storetest.NewMemory(), began: time.Now()})
	})
}

// runUntil lets everything happen that is due up to a time.
func (w *world) runUntil(ms int) {
	time.Sleep(time.Until(w.began.Add(time.Duration(ms) * time.Millisecond)))
	synctest.Wait()
}

func (w *world) elapsed() int { return int(time.Since(w.began).Milliseconds()) }

// lastHeartbeat returns the time that the store has registered for a node.
func (w *world) lastHeartbeat(n *node) match.Millis {
	return match.Millis(w.memory.Save().Nodes[n.Node].At)
}

func (w *world) stored(key string) store.Record { return w.memory.Save().Records[key] }

func localNow() match.Millis { return match.Millis(time.Now().UnixMilli()) }

// route is the state of a node's way to the store, notices aside.
type route int

const (
	working  route = iota
	refusing       // Every call fails at once.
	hanging        // Every call waits until its context ends.
)

var errNetwork = errors.New("the network lost it")

// faults is what goes wrong between one node and the store.
type faults struct {
	route route
	// requestDelay and replyDelay are the two halves of a round trip.
	requestDelay, replyDelay time.Duration
	// These count how many of the next requests, replies and notices of changes are lost.
	loseRequests, loseReplies, loseNotices int
	// The first deafSubscriptions subscriptions deliver nothing, with no error to say so.
	deafSubscriptions int
	// listenError, if set, makes every new subscription fail.
	listenError error
	// editReply, if set, changes the reply to each heartbeat.
	editReply func(*store.Reply)
}

// attempt is one try at sending a batch.
type attempt struct {
	number       uint64
	keys         []string
	hasHeartbeat bool
}

// history is what a node has sent, and the events that it has had.
type history struct {
	attempts      []attempt
	subscriptions int
	notices       []store.Notice
	resyncs, cuts int
	timings       []timing
}

type timing struct {
	op   string
	took time.Duration
}

// node is a link with a network of its own.
type node struct {
	*link.Link
	t *testing.T

	mu      sync.Mutex // guards the fields below
	faults  faults
	history history
}

// newNode returns a node that has not been started. A round trip takes it 2 ms.
func (w *world) newNode() *node {
	n := &node{t: w.t, faults: faults{requestDelay: time.Millisecond, replyDelay: time.Millisecond}}
	events := link.Events{
		Notice:  func(notice store.Notice) { n.record(func(h *history) { h.notices = append(h.notices, notice) }) },
		Swapped: func(*store.Op) {},
		Resync:  func() { n.record(func(h *history) { h.resyncs++ }) },
		Cut:     func() { n.record(func(h *history) { h.cuts++ }) },
		Timed: func(op string, took time.Duration) {
			n.record(func(h *history) { h.timings = append(h.timings, timing{op, took}) })
		},
	}
	n.Link = link.New(network{w.memory, n}, events, slog.New(slog.DiscardHandler))
	w.t.Cleanup(n.Close)
	return n
}

func (w *world) startNode() *node {
	n := w.newNode()
	n.start()
	return n
}

func (n *node) start() {
	n.t.Helper()
	err := n.Start(n.t.Context())
	if err != nil {
		n.t.Fatal(err)
	}
}

// inject changes the node's faults, and returns them as they then are.
func (n *node) inject(change func(*faults)) faults {
	n.mu.Lock()
	defer n.mu.Unlock()
	change(&n.faults)
	return n.faults
}

func (n *node) currentFaults() faults { return n.inject(func(*faults) {}) }

func (n *node) setRoute(r route) { n.inject(func(f *faults) { f.route = r }) }

// useUp takes one from a count of losses, and reports whether there was one to take.
func (n *node) useUp(losses *int) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if *losses == 0 {
		return false
	}
	*losses--
	return true
}

// record changes the node's history, and returns it as it then is.
func (n *node) record(change func(*history)) history {
	n.mu.Lock()
	defer n.mu.Unlock()
	change(&n.history)
	return n.history
}

func (n *node) seen() history { return n.record(func(*history) {}) }

// attemptsWithOps leaves out the batches that held only a heartbeat.
func (n *node) attemptsWithOps() []attempt {
	return slices.DeleteFunc(slices.Clone(n.seen().attempts), func(a attempt) bool { return len(a.keys) == 0 })
}

func (n *node) do(ops ...*store.Op) {
	n.t.Helper()
	err := n.Do(ops...)
	if err != nil {
		n.t.Fatal(err)
	}
}

// doLater calls Do on another goroutine, and returns once that is waiting.
func (n *node) doLater(ops ...*store.Op) <-chan error {
	result := make(chan error, 1)
	go func() { result <- n.Do(ops...) }()
	synctest.Wait()
	return result
}

func put(key string, prev store.Tag, value string) *store.Op {
	return &store.Op{Writes: []store.Write{{Key: key, Prev: prev, Value: []byte(value)}}}
}

func follow(key string) *store.Op { return &store.Op{Verb: store.Follow, Key: key} }

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// network is the store as one node sees it through its faults.
type network struct {
	*storetest.Memory
	node *node
}

// send is the way to the store.
func (net network) send(ctx context.Context) error {
	f := net.node.currentFaults()
	switch f.route {
	case refusing:
		return errNetwork
	case hanging:
		<-ctx.Done()
		return ctx.Err()
	case working:
	}
	time.Sleep(f.requestDelay)
	return nil
}

func (net network) Commit(ctx context.Context, b *store.Batch) (store.Reply, error) {
	n := net.node
	sent := attempt{number: b.Number, hasHeartbeat: len(b.Beat) > 0}
	for _, op := range b.Ops {
		key := op.Key
		if len(op.Writes) > 0 {
			key = op.Writes[0].Key
		}
		sent.keys = append(sent.keys, key)
	}
	n.record(func(h *history) { h.attempts = append(h.attempts, sent) })

	f := n.currentFaults()
	err := net.send(ctx)
	if err != nil {
		return store.Reply{}, err
	}
	requestLost := n.useUp(&n.faults.loseRequests)
	if requestLost {
		return store.Reply{}, errNetwork
	}
	reply, err := net.Memory.Commit(ctx, b)
	time.Sleep(f.replyDelay)
	replyLost := n.useUp(&n.faults.loseReplies)
	if replyLost {
		return store.Reply{}, errNetwork
	}
	if sent.hasHeartbeat && f.editReply != nil {
		f.editReply(&reply)
	}
	return reply, err
}

func (net network) Load(ctx context.Context, keys []string) ([]store.Record, error) {
	err := net.send(ctx)
	if err != nil {
		return nil, err
	}
	return net.Memory.Load(ctx, keys)
}

func (net network) Listen(ctx context.Context, id string, deliver func(store.Notice)) error {
	n := net.node
	subscription := n.record(func(h *history) { h.subscriptions++ }).subscriptions
	if err := n.currentFaults().listenError; err != nil {
		return err
	}
	return net.Memory.Listen(ctx, id, func(notice store.Notice) {
		if subscription <= n.currentFaults().deafSubscriptions {
			return
		}
		lost := notice.Key != "" && n.useUp(&n.faults.loseNotices)
		if !lost {
			deliver(notice)
		}
	})
}
