// Package sweep looks after the records that no hub follows. It opens a hub for
// whatever is due, or was held by a node that has died, and that hub then ends,
// deletes or releases it by the same code that a followed record runs.
//
// Every node sweeps. When two pick the same record, one swap wins.
package sweep

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/mutorere/mutorere/hub/internal/catalog"
	"github.com/mutorere/mutorere/hub/internal/limits"
	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	// Every is the pause between sweeps.
	Every = 500 * time.Millisecond
	// pageSize is how many records are checked together, and maxPages how many
	// pages one index gets before the others have their turn.
	pageSize = 128
	maxPages = 40
	// postponeBy is how long a record that could not be dealt with is left alone.
	postponeBy = millis.Minute
	// playersEvery is the pause between sweeps of players' records, which last a year.
	playersEvery = 5 * millis.Second
)

// Hubs is a node's hubs of one kind, as replica.Directory offers them.
type Hubs interface {
	Check(key string) error
	CheckSoon(key string)
}

// Sweeper has no state beyond what Run keeps.
type Sweeper struct {
	Link    *link.Link
	Log     *slog.Logger
	Catalog *catalog.Catalog
	Limits  *limits.Limits
	// HubsOf finds the hubs for a key, unless a newer release made that kind of record.
	HubsOf func(key string) (hubs Hubs, known bool)
	// ExpirePlayer checks a player's record, which has no hub.
	ExpirePlayer func(key string) error
}

// Run sweeps until the link closes.
func (s *Sweeper) Run() {
	var playersDueAt match.Millis
	repairs := newRepairs(s)
	for {
		repairs.step()
		s.Limits.Recount()
		for _, node := range s.Link.DeadNodes() {
			s.releaseNode(node)
		}
		s.sweep(record.Due, s.Link.Now())
		s.sweep(record.TicketsDue, s.Link.Now())
		if s.Link.Now() >= playersDueAt {
			s.sweep(record.PlayersDue, s.Link.Now())
			playersDueAt = s.Link.Now() + playersEvery
		}
		stillOpen := s.Link.Sleep(Every)
		if !stillOpen {
			return
		}
	}
}

// releaseNode frees a dead node's seats and seeks, and then strikes it from the register.
func (s *Sweeper) releaseNode(node string) {
	emptied := s.sweep(record.OnNode(node), 0)
	if !emptied {
		return
	}
	s.Log.Info("a node has gone, and its seats and seeks are released", "node", node)
	if err := s.Link.Do(&store.Op{Verb: store.Forget, Key: node}); err != nil {
		return
	}
	// The link lists the node as dead until its next heartbeat reads the register.
	s.Link.Sleep(Every)
}

// sweep checks each entry up to a score, and reports whether none is left.
func (s *Sweeper) sweep(index store.Index, upTo match.Millis) (emptied bool) {
	var previous []store.Entry
	for range maxPages {
		entries, err := s.Link.Range(store.Query{Index: index, Max: int64(upTo), Limit: pageSize})
		if err != nil {
			return false
		}
		if len(entries) == 0 {
			return true
		}
		var checks sync.WaitGroup
		for _, entry := range entries {
			checks.Go(func() {
				err := s.check(entry.Member)
				if slices.Contains(previous, entry) {
					s.setAside(entry, err)
				}
			})
		}
		checks.Wait()
		if slices.Equal(entries, previous) {
			break
		}
		previous = entries
	}
	return false
}

func (s *Sweeper) check(key string) error {
	if record.Prefix(key) == record.PlayerPrefix {
		return s.ExpirePlayer(key)
	}
	hubs, known := s.HubsOf(key)
	if !known {
		return record.ErrNewer
	}
	return hubs.Check(key)
}

// setAside keeps an entry that a check did not clear from blocking the rest. Such
// an entry has no record behind it, or one that this node cannot deal with.
func (s *Sweeper) setAside(entry store.Entry, checkErr error) {
	if s.Link.Answering().Err() != nil {
		return
	}
	removeOrphan := store.RemoveOrphan(entry)
	err := s.Link.Do(removeOrphan)
	if err != nil || !removeOrphan.Conflict || checkErr == nil {
		return
	}
	var op store.Op
	switch {
	case entry.Score > 0: // the score is a time
		entry.Score = int64(s.Link.Now() + postponeBy)
		op.Add = []store.Entry{entry}
	case errors.Is(checkErr, record.ErrDamaged):
		op.Remove = []store.Entry{entry}
	default:
		return
	}
	_ = s.Link.Do(&op) // fails only at shutdown
}
