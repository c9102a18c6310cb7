package matchmaking

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/rules"
)

// LockPlayer makes a swap fail if another swap locks the same player first. So
// whatever the caller counts after this call still holds when the swap is stored.
// The lock is the player's ticket, which is written again as it is, for a new tag.
func (m *Matchmaking) LockPlayer(op *store.Op, player string) error {
	key := record.TicketKey(player)
	if slices.ContainsFunc(op.Writes, func(w store.Write) bool { return w.Key == key }) {
		return nil
	}
	ticket, err := m.loadTicket(player)
	if err != nil {
		return err
	}
	next := ticket.Ticket
	if next == nil {
		now := m.config.Link.Now()
		next = &record.Ticket{Rules: rules.Standard(), MadeAt: now, EndedAt: now}
		next.Player.ID = player
	}
	return record.Change(op, key, ticket.Tag, ticket.Ticket, next)
}
