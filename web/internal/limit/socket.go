package limit

// Socket is one socket's part of its address's allowance. Its zero value has spent
// nothing. It is not safe for concurrent use, except for ForgetGroup.
type Socket struct {
	// own is nil until the socket is charged, which most never are.
	own *buckets
}

// Spent reports whether the socket, or its address, has nothing left for a use.
func (s *Socket) Spent(address *Client, use Use) bool {
	return s.OwnSpent(use) || address.spent(use)
}

// OwnSpent reports whether the socket itself has nothing left for a use.
func (s *Socket) OwnSpent(use Use) bool { return s.own != nil && s.own.spent(use) }

// Charge makes both the socket and its address pay for one use.
func (s *Socket) Charge(address *Client, use Use) {
	s.ChargeOwn(address, use)
	address.charge(use, 1)
}

// ChargeOwn makes the socket alone pay for one use.
func (s *Socket) ChargeOwn(address *Client, use Use) {
	p := address.table.rates[use.Limit]
	if p.lifted() {
		return
	}
	if s.own == nil {
		s.own = new(buckets)
	}
	s.own.charge(use, p.forSocket(), 1)
}

// NoteGroup records that the socket is in a group, until it enters another or calls ForgetGroup.
func (s *Socket) NoteGroup(address *Client, id string) {
	address.mu.Lock()
	defer address.mu.Unlock()
	if address.groups == nil {
		address.groups = map[*Socket]string{}
	}
	address.groups[s] = id
}

// ForgetGroup must be called when the socket ends.
func (s *Socket) ForgetGroup(address *Client) {
	address.mu.Lock()
	defer address.mu.Unlock()
	delete(address.groups, s)
}

// InGroup reports whether one of the address's sockets is in a group.
func (c *Client) InGroup(id string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entered := range c.groups {
		if entered == id {
			return true
		}
	}
	return false
}
