package catalog

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// maxSince bounds how many of a player's matches of one outcome MatchesSince lists.
const maxSince = 1000

// MatchesSince returns the keys of a player's matches that had not ended before a time.
func (c *Catalog) MatchesSince(player string, since match.Millis) ([]string, error) {
	// A match that ends between these reads is listed twice, and is never missed.
	keys, err := c.Unfinished(player)
	if err != nil {
		return nil, err
	}
	for _, outcome := range outcomes {
		entries, err := c.Link.Range(store.Query{Index: record.Finished(player, outcome), Max: store.MaxScore, Limit: maxSince, Reverse: true})
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Score >= int64(since) {
				keys = append(keys, entry.Member)
			}
		}
	}
	return keys, nil
}
