package hub

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/store/storetest"
)

// seatLedger follows every write of a paired match, and checks that nobody
// occupies two. It is safe for concurrent use.
//
// A store that goes back can revive a seat that was given up, if no node holds the
// newer match. No node seated that player, so such a match is not counted.
type seatLedger struct {
	t      *testing.T
	memory *storetest.Memory

	mu sync.Mutex
	// noted holds the swaps seen, since a batch is repeated when its reply is lost.
	noted map[store.Tag]bool
	// latest holds the last write of each match, by key.
	latest  map[string]writtenMatch
	revived map[string]bool
	stopped bool
}

type writtenMatch struct {
	*record.Match
	tag store.Tag
}

func newSeatLedger(t *testing.T, memory *storetest.Memory) *seatLedger {
	return &seatLedger{t: t, memory: memory, noted: map[store.Tag]bool{}, latest: map[string]writtenMatch{}, revived: map[string]bool{}}
}

// stop ends the checks.
func (l *seatLedger) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = true
}

// committed runs after each batch.
func (l *seatLedger) committed(b *store.Batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var written []string
	for _, op := range b.Ops {
		if l.stopped || op.Conflict || len(op.Writes) == 0 || l.noted[op.Tag] {
			continue
		}
		l.noted[op.Tag] = true
		for _, w := range op.Writes {
			if record.Prefix(w.Key) == record.MatchPrefix {
				l.note(w, op.Tag)
				written = append(written, w.Key)
			}
		}
	}
	for _, key := range written {
		l.check(key)
	}
}

func (l *seatLedger) note(w store.Write, tag store.Tag) {
	r, err := record.DecodeMatch(w.Value)
	if err != nil || !r.Policy().Paired {
		delete(l.latest, w.Key)
		return
	}
	before, known := l.latest[w.Key]
	if known && before.tag != w.Prev {
		for _, seat := range r.Seats {
			if r.Occupies(seat.Player.ID) && !before.Occupies(seat.Player.ID) {
				l.revived[w.Key] = true
			}
		}
	}
	l.latest[w.Key] = writtenMatch{r, tag}
}

func (l *seatLedger) check(key string) {
	r, known := l.latest[key]
	if !known {
		return
	}
	for _, seat := range r.Seats {
		player := seat.Player.ID
		if !l.occupies(player, key) {
			continue
		}
		for other := range l.latest {
			if other != key && l.occupies(player, other) {
				l.t.Errorf("%s: %s is seated in both %s and %s", time.Now().Format("04:05.000"), player, key, other)
				l.stopped = true
			}
		}
	}
}

// occupies reports whether the player was seated by a match's last write, and the
// store has not lost that since.
func (l *seatLedger) occupies(player, key string) bool {
	written := l.latest[key]
	if l.revived[key] || !written.Occupies(player) {
		return false
	}
	records, err := l.memory.Load(context.Background(), []string{key})
	return err == nil && records[0].Tag == written.tag
}
