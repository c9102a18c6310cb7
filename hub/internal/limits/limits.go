// Package limits decides whether the store, and a player, have room for one more
// match or group.
package limits

import (
	"sync/atomic"

	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
)

// Limits is safe for concurrent use. A limit of zero means none.
type Limits struct {
	Link                        *link.Link
	MatchesPerPlayer, MaxStored int

	stored atomic.Int64
}

// Recount reads how many matches and groups are stored. If the store does not
// answer, the last count stands.
func (l *Limits) Recount() {
	if n, err := l.Link.Count(record.Due); err == nil {
		l.stored.Store(int64(n))
	}
}

// Stored returns the last count of matches and groups.
func (l *Limits) Stored() int { return int(l.stored.Load()) }

// CheckNewMatch reports why a player cannot make one more match.
func (l *Limits) CheckNewMatch(player string) error {
	if err := l.CheckStore(); err != nil {
		return err
	}
	return l.CheckNewSeat(player)
}

// CheckStore reports why nothing new can be stored.
func (l *Limits) CheckStore() error {
	atLimit := l.MaxStored > 0 && l.Stored() >= l.MaxStored
	if atLimit || l.Link.Full() {
		return refusal.StoreFull
	}
	return nil
}

// CheckNewSeat reports why a player cannot sit in one more match.
func (l *Limits) CheckNewSeat(player string) error {
	if l.MatchesPerPlayer == 0 {
		return nil
	}
	unfinished, err := l.Link.Count(record.Unfinished(player))
	if err != nil {
		return err
	}
	return l.CheckUnfinished(unfinished)
}

// CheckUnfinished is CheckNewSeat for a caller who has already counted the
// player's unfinished matches.
func (l *Limits) CheckUnfinished(unfinished int) error {
	if l.MatchesPerPlayer > 0 && unfinished >= l.MatchesPerPlayer {
		return refusal.TooManyMatches(l.MatchesPerPlayer)
	}
	return nil
}
