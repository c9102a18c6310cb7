package catalog

import "github.com/mutorere/mutorere/hub/internal/record"

// maxReplays is the length of the list of replays.
const maxReplays = 20

// Replays returns the listed matches that most recently ended in a block, the
// newest first. It leaves out any that is unreadable.
func (c *Catalog) Replays() ([]*record.Match, error) {
	records, err := c.loadNewest(record.Replays, maxReplays)
	if err != nil {
		return nil, err
	}
	var matches []*record.Match
	for _, stored := range records {
		if r, err := record.DecodeMatch(stored.Value); err == nil && r.WorthReplaying() {
			matches = append(matches, r)
		}
	}
	return matches, nil
}
