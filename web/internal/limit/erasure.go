package limit

// SpendErasure spends one erasure, or refuses if there is none to spend. Each stores a
// record, so they have the same allowance as new matches.
func (c *Client) SpendErasure() error {
	use := Use{NewMatches, "erasure"}
	if c.spent(use) {
		return c.Refuse(NewMatches)
	}
	c.charge(use, 1)
	return nil
}
