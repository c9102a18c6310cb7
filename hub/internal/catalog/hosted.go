package catalog

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// maxHosted bounds the list of a player's groups.
const maxHosted = 200

// Hosted returns the groups that a player hosts, the most recent first. It leaves
// out any that is unreadable.
func (c *Catalog) Hosted(player string) ([]*record.Group, error) {
	entries, err := c.Link.Range(store.Query{Index: record.Hosted(player), Max: store.MaxScore, Limit: maxHosted, Reverse: true})
	if err != nil {
		return nil, err
	}
	records, err := c.Link.Load(keysOf(entries)...)
	if err != nil {
		return nil, err
	}
	var groups []*record.Group
	for i, stored := range records {
		if stored.Tag == 0 {
			c.prune(entries[i])
			continue
		}
		g, err := record.DecodeGroup(stored.Value)
		if err == nil && g.Host == player && !g.HasErased(player) {
			groups = append(groups, g)
		}
	}
	return groups, nil
}

// prune removes an entry whose record was deleted by a node that did not know of
// the index. It does not wait, and does nothing if the record exists after all.
func (c *Catalog) prune(entry store.Entry) {
	c.Link.Send(&store.Op{Writes: []store.Write{{Key: entry.Member}}, Remove: []store.Entry{entry}})
}
