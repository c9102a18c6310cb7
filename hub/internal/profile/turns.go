package profile

import (
	"slices"
	"sync"
)

// turns lets one swap at a time change a player's record from this node. The
// sweeper deletes many matches at once, and without turns all but one of a busy
// player's would conflict. It is safe for concurrent use.
type turns struct {
	mu    sync.Mutex // guards busy
	busy  map[string]bool
	freed *sync.Cond
}

func newTurns() *turns {
	t := &turns{busy: map[string]bool{}}
	t.freed = sync.NewCond(&t.mu)
	return t
}

// take waits until none of the players is busy, and holds them all until done is called.
func (t *turns) take(players []string) (done func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for slices.ContainsFunc(players, func(player string) bool { return t.busy[player] }) {
		t.freed.Wait()
	}
	for _, player := range players {
		t.busy[player] = true
	}
	return func() { t.release(players) }
}

func (t *turns) release(players []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, player := range players {
		delete(t.busy, player)
	}
	t.freed.Broadcast()
}
