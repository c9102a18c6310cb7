package hub

import (
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	sweepEvery = 500 * time.Millisecond
	// sweepPage is how many records are looked at together, and sweepPages how
	// many pages one index gets before the others have their turn.
	sweepPage  = 128
	sweepPages = 40
	// postpone is how long a record that could not be dealt with is left alone.
	postpone match.Millis = 60_000
)

// sweepForever looks after the records that no hub follows: it ends what was
// abandoned, deletes what has expired, and frees the seats of dead nodes. Every
// node sweeps, and the swap decides between them.
func (s *Service) sweepForever() {
	var mendedAt match.Millis
	for running := true; running; running = s.link.Sleep(sweepEvery) {
		if lostAt := s.link.LostAt(); lostAt != mendedAt && s.sweepOwn() {
			mendedAt = lostAt
		}
		if n, err := s.link.Count(record.Due); err == nil {
			s.stored.Store(int64(n))
		}
		for _, node := range s.link.DeadNodes() {
			if s.sweep(record.OnNode(node), 0) {
				s.forget(node)
			}
		}
		s.sweep(record.Due, s.link.Now())
		s.sweep(record.TicketsDue, s.link.Now())
	}
}

// sweepOwn releases the seats and seeks that this node had given up, and that a
// store which went backwards shows again.
func (s *Service) sweepOwn() bool {
	keys, err := s.members(store.Query{Index: record.OnNode(s.link.Node), Limit: math.MaxInt32})
	for _, key := range keys {
		if k, known := s.keeperOf(key); known {
			k.nudge(key)
		}
	}
	return err == nil
}

// sweep has each entry up to a score looked at, and reports whether none is left.
func (s *Service) sweep(index store.Index, upTo match.Millis) bool {
	var previous []store.Entry
	for range sweepPages {
		entries, err := s.link.Range(store.Query{Index: index, Max: int64(upTo), Limit: sweepPage})
		if err != nil || len(entries) == 0 {
			return err == nil
		}
		var looks sync.WaitGroup
		for _, e := range entries {
			looks.Go(func() { s.look(e, slices.Contains(previous, e)) })
		}
		looks.Wait()
		if slices.Equal(entries, previous) {
			break
		}
		previous = entries
	}
	return false
}

// look has an entry's hub see to it. An entry that comes up again has no record
// behind it, or one that this node cannot deal with, and must not block the rest.
func (s *Service) look(e store.Entry, again bool) {
	k, known := s.keeperOf(e.Member)
	err := record.ErrNewer
	if known {
		err = k.look(e.Member)
	}
	if !again || s.link.Answering().Err() != nil {
		return
	}
	orphan := &store.Op{Writes: []store.Write{{Key: e.Member}}, Remove: []store.Entry{e}}
	if s.link.Do(orphan) != nil || !orphan.Conflict || err == nil {
		return
	}
	aside := &store.Op{}
	switch {
	case e.Score > 0:
		e.Score = int64(s.link.Now() + postpone)
		aside.Add = []store.Entry{e}
	case errors.Is(err, record.ErrDamaged):
		aside.Remove = []store.Entry{e}
	default:
		return
	}
	_ = s.link.Do(aside) // fails only at shutdown
}

func (s *Service) forget(node string) {
	s.log.Info("a node has gone, and its seats and seeks are released", "node", node)
	if s.link.Do(&store.Op{Verb: store.Forget, Key: node}) == nil {
		s.link.Sleep(sweepEvery) // until a beat has read the register again
	}
}
