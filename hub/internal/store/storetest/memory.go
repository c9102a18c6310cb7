// Package storetest holds a store in memory, for tests, that can be made to go
// backwards. It meets the same contract as the real ones.
package storetest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Memory is a store.Store that behaves as Redis does.
type Memory struct {
	mu        sync.Mutex
	data      Data
	listeners map[string]func(store.Notice)
	// restarted is closed when the data is replaced, which ends subscriptions.
	restarted chan struct{}
}

// Data is all that a Memory would lose in a restart. Its zero value is empty.
type Data struct {
	Records   map[string]store.Record
	Entries   map[[2]string]store.Entry
	Nodes     map[string]store.Node
	followers map[[2]string]bool // by key and node
	receipts  map[string]receipt
	told      map[string]uint64
}

type receipt struct {
	batch     uint64
	lost      bool
	conflicts []bool
}

func clone[K comparable, V any](m map[K]V) map[K]V {
	copied := map[K]V{}
	maps.Copy(copied, m)
	return copied
}

func (d Data) clone() Data {
	return Data{clone(d.Records), clone(d.Entries), clone(d.Nodes), clone(d.followers), clone(d.receipts), clone(d.told)}
}

// NewMemory returns an empty store.
func NewMemory() *Memory {
	return &Memory{data: Data{}.clone(), listeners: map[string]func(store.Notice){}, restarted: make(chan struct{})}
}

// Save returns a copy of the data.
func (m *Memory) Save() Data {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data.clone()
}

// Restore goes back to saved data, as a failover to a lagging replica does.
func (m *Memory) Restore(d Data) {
	m.mu.Lock()
	defer m.mu.Unlock()
	close(m.restarted)
	clear(m.listeners)
	m.data, m.restarted = d.clone(), make(chan struct{})
}

// Commit implements store.Store, as do the methods below.
func (m *Memory) Commit(_ context.Context, b *store.Batch) (store.Reply, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := m.data.receipts[b.Node]
	if b.Number < r.batch {
		return store.Reply{}, errors.New("a later batch has run")
	}
	repeated := b.Number == r.batch
	if !repeated {
		r = receipt{batch: b.Number, lost: b.Number != r.batch+1, conflicts: make([]bool, len(b.Ops))}
	}
	reply := store.Reply{Lost: r.lost}
	if len(b.Beat) > 0 {
		reply.Now = time.Now().UnixMilli()
		m.data.Nodes[b.Node] = store.Node{At: reply.Now, Beat: b.Beat}
		reply.Nodes = clone(m.data.Nodes)
		m.tell(b.Node, store.Notice{})
	}
	for i, op := range b.Ops {
		switch op.Verb {
		case store.Swap:
			if !repeated {
				r.conflicts[i] = !m.swap(b.Node, op)
			}
			op.Conflict = r.conflicts[i]
		case store.Follow:
			if op.Record = m.data.Records[op.Key]; op.Record.Tag != 0 {
				m.data.followers[[2]string{op.Key, b.Node}] = true
			}
		case store.Unfollow:
			delete(m.data.followers, [2]string{op.Key, b.Node})
		case store.Forget:
			delete(m.data.Nodes, op.Key)
		}
	}
	m.data.receipts[b.Node] = r
	return reply, nil
}

func (m *Memory) swap(node string, op *store.Op) bool {
	if slices.ContainsFunc(op.Writes, func(w store.Write) bool { return m.data.Records[w.Key].Tag != w.Prev }) {
		return false
	}
	for _, w := range op.Writes {
		if delete(m.data.Records, w.Key); len(w.Value) > 0 {
			m.data.Records[w.Key] = store.Record{Tag: op.Tag, Value: w.Value}
		}
		if w.Follow && w.Prev == 0 {
			m.data.followers[[2]string{w.Key, node}] = true
		}
		for pair := range m.data.followers {
			_, registered := m.data.Nodes[pair[1]]
			if pair[0] == w.Key && pair[1] != node && registered {
				m.tell(pair[1], store.Notice{Key: w.Key, Prev: w.Prev, Record: m.data.Records[w.Key]})
			}
			if pair[0] == w.Key && (len(w.Value) == 0 || pair[1] != node && !registered) {
				delete(m.data.followers, pair)
			}
		}
	}
	for _, e := range op.Remove {
		delete(m.data.Entries, [2]string{e.Index.String(), e.Member})
	}
	for _, e := range op.Add {
		m.data.Entries[[2]string{e.Index.String(), e.Member}] = e
	}
	return true
}

func (m *Memory) tell(node string, n store.Notice) {
	m.data.told[node]++
	if n.Number = m.data.told[node]; m.listeners[node] != nil {
		m.listeners[node](n)
	}
}

// Listen ends also when the data is restored.
func (m *Memory) Listen(ctx context.Context, node string, hear func(store.Notice)) error {
	m.mu.Lock()
	m.listeners[node] = hear
	restarted := m.restarted
	hear(store.Notice{})
	m.mu.Unlock()
	select {
	case <-ctx.Done():
	case <-restarted:
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.listeners, node)
	return errors.New("the subscription ended")
}

// Load never fails.
func (m *Memory) Load(_ context.Context, keys []string) ([]store.Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	records := make([]store.Record, len(keys))
	for i, key := range keys {
		records[i] = m.data.Records[key]
	}
	return records, nil
}

// Range looks at every entry of every index.
func (m *Memory) Range(_ context.Context, q store.Query) ([]store.Entry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var entries []store.Entry
	for _, e := range m.data.Entries {
		if e.Index == q.Index && e.Score <= q.Max {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b store.Entry) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Member, b.Member))
	})
	if q.Reverse {
		slices.Reverse(entries)
	}
	return entries[:min(len(entries), q.Limit)], nil
}

// Count is as slow as Range.
func (m *Memory) Count(ctx context.Context, index store.Index) (int, error) {
	entries, err := m.Range(ctx, store.Query{Index: index, Max: store.MaxScore, Limit: 1 << 30})
	return len(entries), err
}

// Close does nothing, so that many nodes can share one Memory.
func (*Memory) Close() error { return nil }
