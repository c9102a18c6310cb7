package catalog

import "github.com/mutorere/mutorere/hub/internal/record"

// maxHosted bounds the list of a player's groups.
const maxHosted = 200

// Hosted returns the groups that a player hosts, the most recent first. It leaves
// out any that is unreadable.
func (c *Catalog) Hosted(player string) ([]*record.Group, error) {
	records, err := c.loadNewest(record.Hosted(player), maxHosted)
	if err != nil {
		return nil, err
	}
	var groups []*record.Group
	for _, stored := range records {
		if g, err := record.DecodeGroup(stored.Value); err == nil && g.Host == player && !g.HasErased(player) {
			groups = append(groups, g)
		}
	}
	return groups, nil
}
