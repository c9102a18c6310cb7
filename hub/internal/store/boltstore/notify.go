package boltstore

import (
	"context"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// node is what the store remembers of a node in this process.
type node struct {
	beat      store.Node
	batch     uint64
	conflicts []bool // of that batch, by op
	follows   map[string]struct{}
	told      uint64
	hear      func(store.Notice)
}

func (s *Store) node(id string) *node {
	if s.nodes[id] == nil {
		s.nodes[id] = &node{follows: map[string]struct{}{}}
	}
	return s.nodes[id]
}

func (n *node) tell(notice store.Notice) {
	n.told++
	if notice.Number = n.told; n.hear != nil {
		n.hear(notice)
	}
}

// announce does the part of a batch that lives in memory, once the rest is on disk.
func (s *Store) announce(self *node, b *store.Batch) {
	self.batch, self.conflicts = b.Number, self.conflicts[:0]
	for _, op := range b.Ops {
		self.conflicts = append(self.conflicts, op.Conflict)
		switch {
		case op.Verb == store.Follow && op.Record.Tag != 0:
			self.follows[op.Key] = struct{}{}
		case op.Verb == store.Unfollow:
			delete(self.follows, op.Key)
		case op.Verb == store.Forget:
			delete(s.nodes, op.Key)
		case op.Verb == store.Swap && !op.Conflict:
			for _, w := range op.Writes {
				s.announceWrite(self, op.Tag, w)
			}
		}
	}
}

func (s *Store) announceWrite(self *node, tag store.Tag, w store.Write) {
	notice := store.Notice{Key: w.Key, Prev: w.Prev}
	if len(w.Value) > 0 {
		notice.Record = store.Record{Tag: tag, Value: w.Value}
	}
	if w.Follow && w.Prev == 0 {
		self.follows[w.Key] = struct{}{}
	}
	for _, other := range s.nodes {
		if _, follows := other.follows[w.Key]; follows && other != self {
			other.tell(notice)
		}
		if len(w.Value) == 0 {
			delete(other.follows, w.Key)
		}
	}
}

// Listen implements store.Store.
func (s *Store) Listen(ctx context.Context, id string, hear func(store.Notice)) error {
	s.mu.Lock()
	self := s.node(id)
	self.hear = hear
	hear(store.Notice{})
	s.mu.Unlock()

	<-ctx.Done()

	s.mu.Lock()
	self.hear = nil
	s.mu.Unlock()
	return ctx.Err()
}
