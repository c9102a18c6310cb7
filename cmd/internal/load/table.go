package load

import (
	"sync"
	"time"
)

// table is what the two players of a match share.
type table struct {
	id string
	// stand is the spectators' stand, once seated is closed; -1 for none.
	stand  int
	seated chan struct{}

	mu sync.Mutex
	// due is when the next move should be sent, once the run has begun.
	due time.Time
	// charged holds, for each move sent, the moment from which it is timed.
	charged []time.Time
	// arrived counts the moves that the opponent has had.
	arrived int
	// left counts the players who have seen the end.
	left int
}

// schedule returns when the next move is due, which is first if none was set.
func (t *table) schedule(first time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.due.IsZero() {
		t.due = first
	}
	return t.due
}

// send notes the move at ply, and puts the next on the timetable.
func (t *table) send(ply int, charged time.Time, pace time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	// A stand-in's moves leave zero times, which fall outside every run.
	for len(t.charged) <= ply {
		t.charged = append(t.charged, time.Time{})
	}
	t.charged[ply], t.due = charged, t.due.Add(pace)
}

// receive returns when the moves that are news to the opponent were charged from.
func (t *table) receive(plies int) []time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	from := t.arrived
	t.arrived = max(from, min(plies, len(t.charged)))
	return t.charged[from:t.arrived]
}

// inFlight reports whether a move has yet to reach the opponent.
func (t *table) inFlight() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.arrived < len(t.charged)
}

// leave reports whether both players have now gone, and when their next move is due.
func (t *table) leave() (empty bool, due time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.left++
	return t.left == 2, t.due
}
