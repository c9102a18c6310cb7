package archive

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// heartbeatWait is longer than the pause between two heartbeats of a running node.
const heartbeatWait = 1500 * time.Millisecond

var errInUse = errors.New("a server is running on this store; stop it, import, and start it again")

// writer sends batches straight to a store. Unlike a node's link it gives up at the
// first failure, since an operator is waiting. It is not safe for concurrent use.
type writer struct {
	store   store.Store
	id      string
	batches uint64
}

func newWriter(s store.Store) *writer { return &writer{store: s, id: code.New(code.Node)} }

func (w *writer) send(ctx context.Context, batch *store.Batch) (store.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	w.batches++
	batch.Node, batch.Number = w.id, w.batches
	return w.store.Commit(ctx, batch)
}

// commit runs swaps, and fills in their results.
func (w *writer) commit(ctx context.Context, ops ...*store.Op) error {
	for _, op := range ops {
		op.Tag = store.Tag(rand.Uint64() | 1)
	}
	reply, err := w.send(ctx, &store.Batch{Ops: ops})
	if reply.Lost {
		return errors.New("the store lost some of what was written")
	}
	return err
}

// checkNoNodeRuns fails if a node is sending heartbeats. Its sweeper would change
// records while others that they belong with were still to come.
func (w *writer) checkNoNodeRuns(ctx context.Context) error {
	before, err := w.readRegister(ctx)
	if err != nil || len(before) == 0 {
		return err
	}
	time.Sleep(heartbeatWait)
	after, err := w.readRegister(ctx)
	for id, node := range after {
		if node.At != before[id].At {
			return errInUse
		}
	}
	return err
}

// readRegister returns the register of nodes. Only a heartbeat reads it, so a
// passing node enters it and leaves again in one batch.
func (w *writer) readRegister(ctx context.Context) (map[string]store.Node, error) {
	passer := newWriter(w.store)
	leave := &store.Op{Verb: store.Forget, Key: passer.id}
	reply, err := passer.send(ctx, &store.Batch{Beat: []byte("0"), Ops: []*store.Op{leave}})
	delete(reply.Nodes, passer.id)
	return reply.Nodes, err
}
