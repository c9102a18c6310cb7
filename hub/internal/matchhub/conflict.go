package matchhub

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// resolveConflict chooses between this node's history of a match and the store's,
// which may have lost writes. It returns the record to write back, or nil if the
// store's can simply be taken.
//
// A finished match beats an unfinished one. Then more actions beat fewer, and the
// store wins a tie. A name that either history has withheld stays withheld.
func resolveConflict(local, stored *record.Match, now match.Millis) *record.Match {
	localOver := local.Status == match.Over
	if stored == nil {
		// Another node's clock may be a little ahead of this one's.
		deletedOnPurpose := localOver && local.DueAt <= now+recheckIn
		if deletedOnPurpose {
			return nil
		}
		return local
	}
	localWins := localOver
	if localOver == (stored.Status == match.Over) {
		localWins = local.Actions > stored.Actions
	}
	winner, loser := *stored, local
	if localWins {
		winner, loser = *local, stored
	}
	winner.Match = winner.WithNamesOf(&loser.Match)
	storedIsWhole := !localWins && winner.Naming == stored.Naming
	if storedIsWhole && (stored.Version > local.Version || stored.Match == local.Match) {
		return nil
	}
	// Clients ignore a state whose version is below one that they have seen.
	winner.Version = max(local.Version, stored.Version) + 1
	return &winner
}
