package link

import (
	"sync"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// followCounts counts this node's replicas of each record. The store knows only
// whether the node follows a record, so the last replica must be the one to stop that.
type followCounts struct {
	mu    sync.Mutex // guards byKey, and is held while an Unfollow is queued
	byKey map[string]int
}

// Retain keeps the notices of a record's changes from being stopped, until a matching
// Release. Call it before the op that follows the record.
func (l *Link) Retain(key string) {
	l.follows.mu.Lock()
	defer l.follows.mu.Unlock()
	l.follows.byKey[key]++
}

// Release undoes one Retain. The last one stops the record's notices. It does not
// wait for that, but the store does it before any op that is given later.
func (l *Link) Release(key string) {
	l.follows.mu.Lock()
	defer l.follows.mu.Unlock()
	l.follows.byKey[key]--
	if l.follows.byKey[key] > 0 {
		return
	}
	delete(l.follows.byKey, key)
	l.Send(&store.Op{Verb: store.Unfollow, Key: key})
}
