package boltstore

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Commit implements store.Store, as one transaction.
func (s *Store) Commit(_ context.Context, b *store.Batch) (store.Reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	self := s.node(b.Node)
	if b.Number < self.batch {
		return store.Reply{}, fmt.Errorf("commit: batch %d came after batch %d", b.Number, self.batch)
	}
	repeated := b.Number == self.batch
	reply := store.Reply{Lost: b.Number > self.batch+1}
	if len(b.Beat) > 0 {
		reply.Now = time.Now().UnixMilli()
		self.beat = store.Node{At: reply.Now, Beat: b.Beat}
	}

	// A beat on disk dates a crash, which matters only while a match is
	// followed. An idle server leaves the disk alone.
	transact := s.db.View
	if len(b.Beat) > 0 && len(self.follows) > 0 || slices.ContainsFunc(b.Ops, writes) {
		transact = s.db.Update
	}
	err := transact(func(tx *bolt.Tx) error {
		for i, op := range b.Ops {
			if repeated && op.Verb == store.Swap {
				op.Conflict = self.conflicts[i]
			} else if err := run(tx, op); err != nil {
				return err
			}
		}
		if len(b.Beat) > 0 {
			reply.Nodes = s.register(tx)
		}
		if !tx.Writable() {
			return nil
		}
		return tx.Bucket(nodeBucket).Put([]byte(b.Node), append(number(uint64(self.beat.At)), self.beat.Beat...))
	})
	if err != nil {
		return store.Reply{}, fmt.Errorf("commit: %w", err)
	}
	if len(b.Beat) > 0 {
		self.tell(store.Notice{})
	}
	if !repeated {
		s.announce(self, b)
	}
	return reply, nil
}

func writes(op *store.Op) bool { return op.Verb == store.Swap || op.Verb == store.Forget }

func run(tx *bolt.Tx, op *store.Op) error {
	switch op.Verb {
	case store.Swap:
		return swap(tx, op)
	case store.Follow:
		op.Record = load(tx, op.Key)
	case store.Forget:
		return tx.Bucket(nodeBucket).Delete([]byte(op.Key))
	case store.Unfollow:
	}
	return nil
}

func swap(tx *bolt.Tx, op *store.Op) error {
	records := tx.Bucket(recordBucket)
	op.Conflict = slices.ContainsFunc(op.Writes, func(w store.Write) bool {
		return store.Tag(readNumber(records.Get([]byte(w.Key)))) != w.Prev
	})
	if op.Conflict {
		return nil
	}
	for _, w := range op.Writes {
		var err error
		if len(w.Value) == 0 {
			err = records.Delete([]byte(w.Key))
		} else {
			err = records.Put([]byte(w.Key), append(number(uint64(op.Tag)), w.Value...))
		}
		if err != nil {
			return err
		}
	}
	for _, e := range op.Remove {
		if err := removeEntry(tx, e); err != nil {
			return err
		}
	}
	for _, e := range op.Add {
		if err := addEntry(tx, e); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) register(tx *bolt.Tx) map[string]store.Node {
	nodes := map[string]store.Node{}
	cursor := tx.Bucket(nodeBucket).Cursor()
	for id, value := cursor.First(); id != nil; id, value = cursor.Next() {
		nodes[string(id)] = store.Node{At: int64(readNumber(value)), Beat: afterNumber(value), Ended: true}
	}
	for id, n := range s.nodes {
		if n.beat.At != 0 {
			nodes[id] = n.beat
		}
	}
	return nodes
}

func load(tx *bolt.Tx, key string) store.Record {
	stored := tx.Bucket(recordBucket).Get([]byte(key))
	return store.Record{Tag: store.Tag(readNumber(stored)), Value: afterNumber(stored)}
}

// afterNumber copies, because bbolt's bytes die with their transaction.
func afterNumber(b []byte) []byte { return bytes.Clone(b[min(len(b), numberSize):]) }

// Load implements store.Store.
func (s *Store) Load(_ context.Context, keys []string) ([]store.Record, error) {
	records := make([]store.Record, len(keys))
	err := s.db.View(func(tx *bolt.Tx) error {
		for i, key := range keys {
			records[i] = load(tx, key)
		}
		return nil
	})
	return records, err
}
