package limit

// Socket is one socket's part of its address's allowance. Its zero value has spent
// nothing. It is not safe for concurrent use.
type Socket struct {
	// own is nil until the socket is charged, which most never are.
	own *buckets
}

// Spent reports whether the socket, or its address, has nothing left for a use.
func (s *Socket) Spent(address *Client, use Use) bool {
	return s.own != nil && s.own.spent(use) || address.spent(use)
}

// Charge makes both the socket and its address pay for one use.
func (s *Socket) Charge(address *Client, use Use) {
	p := address.table.rates[use.Limit]
	if p.lifted() {
		return
	}
	if s.own == nil {
		s.own = new(buckets)
	}
	s.own.charge(use, p.forSocket(), 1)
	address.charge(use, 1)
}
