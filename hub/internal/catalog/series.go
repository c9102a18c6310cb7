package catalog

import (
	"errors"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// maxRematchesFollowed bounds the reads for a live series, which has no index.
const maxRematchesFollowed = 500

// Latest returns the newest match of a match's series of rematches. The first match
// of a slow series need not be stored any more.
func (c *Catalog) Latest(key string) (*record.Match, error) {
	r, err := c.Match(key)
	switch {
	case errors.Is(err, refusal.NoMatch):
		return c.newestRematch(record.ID(key))
	case err != nil:
		return nil, err
	case r.Next == "":
		return r, nil
	case !r.Slow:
		return c.followRematches(r)
	}
	newest, err := c.newestRematch(r.FirstOfSeries())
	if errors.Is(err, refusal.NoMatch) {
		return r, nil
	}
	return newest, err
}

// newestRematch returns the newest stored rematch of the slow series that an id began.
func (c *Catalog) newestRematch(firstID string) (*record.Match, error) {
	keys, err := c.Keys(store.Query{Index: record.Rematches(firstID), Max: store.MaxScore, Limit: 1, Reverse: true})
	if err != nil {
		return nil, err
	}
	if len(keys) == 0 {
		return nil, refusal.NoMatch
	}
	return c.Match(keys[0])
}

// followRematches reads on from a match for as long as the next one is stored.
func (c *Catalog) followRematches(r *record.Match) (*record.Match, error) {
	for range maxRematchesFollowed {
		if r.Next == "" {
			break
		}
		next, err := c.Match(record.MatchKey(r.Next))
		if errors.Is(err, refusal.NoMatch) {
			break
		}
		if err != nil {
			return nil, err
		}
		r = next
	}
	return r, nil
}
