package hub

import (
	"bytes"
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/match"
)

// skippingStore is a real store whose register lists one more node, with a clock that can
// be put forward. Nodes catch up with one that is ahead, so that is all the fake clock
// that they need.
type skippingStore struct {
	store.Store
	run *longRun
}

func (s skippingStore) Commit(ctx context.Context, b *store.Batch) (store.Reply, error) {
	reply, err := s.Store.Commit(ctx, b)
	if err != nil || b.Beat == nil {
		return reply, err
	}
	for id, node := range reply.Nodes {
		// Without the time of the heartbeat before, a skip does not look like an outage.
		_, rest, _ := bytes.Cut(node.Beat, []byte(" "))
		node.Beat = append([]byte("0 "), rest...)
		reply.Nodes[id] = node
	}
	// The heartbeat claims every feature, and ends with its time and its skew.
	skipped := s.run.skipped.Load()
	reply.Nodes["ahead"] = store.Node{At: reply.Now, Beat: fmt.Appendf(nil, "0 0 0 99 0 0 0 %d %d", reply.Now+skipped, skipped)}
	return reply, nil
}

// longRun is a service that is restarted and deployed as the days go by.
type longRun struct {
	t      *testing.T
	config Config
	node   testNode
	// skipped is how many milliseconds the clock has been put forward by.
	skipped atomic.Int64
}

func (r *longRun) start() testNode {
	c := r.config.withDefaults()
	opened, err := openStore(r.t.Context(), c)
	must(r.t, err)
	s, err := start(r.t.Context(), c, skippingStore{opened, r})
	must(r.t, err)
	return testNode{Service: s}
}

func (r *longRun) stop() { must(r.t, r.node.Close(context.Background())) }

func (r *longRun) stayDown(d time.Duration) {
	r.stop()
	r.skipped.Add(d.Milliseconds())
	r.node = r.start()
}

func (r *longRun) stayUp(d time.Duration) {
	until := r.node.link.Now() + match.Millis(d.Milliseconds())
	r.skipped.Add(d.Milliseconds())
	r.await("the node to see the time pass", func() bool { return r.node.link.Heard(r.node.link.Node, 0) >= until })
}

// deploy replaces the node. On Redis the new one starts before the old one stops.
func (r *longRun) deploy() {
	if r.config.Redis == "" {
		r.stayDown(time.Minute)
		return
	}
	next := r.start()
	r.await("the new node to hear from the old", func() bool { return next.link.ServiceUpSince() == r.node.link.ServiceUpSince() })
	r.stop()
	r.node = next
}

func (r *longRun) await(what string, happened func() bool) {
	r.t.Helper()
	for giveUpAt := time.Now().Add(20 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUpAt) {
			r.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestASlowMatchRunsForWeeksThroughRestartsAndDeploys(t *testing.T) {
	for name, configure := range map[string]func(*testing.T) Config{
		"embedded": func(t *testing.T) Config { return Config{Data: t.TempDir()} },
		"redis":    func(t *testing.T) Config { return Config{Redis: redistest.Start(t).URL()} },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &longRun{t: t, config: configure(t)}
			r.node = r.start()
			defer r.stop()
			id := beginSlowly(t, r.node, 2*day)
			players := [2]string{"ann", "bob"}

			for today := range 22 {
				switch today % 7 {
				case 0:
					r.stayUp(day)
					r.deploy()
				case 5:
					// The deadline passes while the service is down.
					r.stayDown(3 * day)
				default:
					r.stayDown(day)
				}
				m := dropIn(t, r.node, players[today%2], id, visitor.move)
				if m.Status != match.Playing || m.Game.Ply() != today+3 {
					t.Fatalf("on day %d the match is %+v", today, m)
				}
			}

			r.stayDown(3 * day)
			r.stayUp(day - time.Minute)
			if m := dropIn(t, r.node, "bob", id, look); m.Status != match.Playing {
				t.Fatalf("within a day of an outage the match is %+v", m)
			}
			r.stayUp(time.Minute)
			r.await("the loss on time", func() bool {
				view, err := r.node.Match(id)
				return err == nil && view.Match.Result.Reason == match.Timeout
			})
		})
	}
}
