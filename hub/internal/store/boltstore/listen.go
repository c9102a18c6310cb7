package boltstore

import (
	"context"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Listen implements store.Store. It only waits, because Commit delivers each notice
// on the goroutine of the node that caused it.
func (s *Store) Listen(ctx context.Context, id string, deliver func(store.Notice)) error {
	s.mu.Lock()
	self := s.node(id)
	self.deliver = deliver
	deliver(store.Notice{})
	s.mu.Unlock()

	<-ctx.Done()

	s.mu.Lock()
	self.deliver = nil
	s.mu.Unlock()
	return ctx.Err()
}
