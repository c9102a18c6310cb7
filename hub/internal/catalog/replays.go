package catalog

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// maxReplays is the length of the list of replays.
const maxReplays = 20

// Replays returns the listed matches that most recently ended in a block, the
// newest first. It leaves out any that is unreadable.
func (c *Catalog) Replays() ([]*record.Match, error) {
	entries, err := c.Link.Range(store.Query{Index: record.Replays, Max: store.MaxScore, Limit: maxReplays, Reverse: true})
	if err != nil {
		return nil, err
	}
	records, err := c.Link.Load(keysOf(entries)...)
	if err != nil {
		return nil, err
	}
	var matches []*record.Match
	for i, stored := range records {
		if stored.Tag == 0 {
			c.prune(entries[i])
			continue
		}
		r, err := record.DecodeMatch(stored.Value)
		if err == nil && r.WorthReplaying() {
			matches = append(matches, r)
		}
	}
	return matches, nil
}
