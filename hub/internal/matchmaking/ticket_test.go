package matchmaking

import (
	"testing"

	"github.com/mutorere/mutorere/hub/internal/record"
)

func TestATicketIsNeverOlderThanTheOneThatItReplaces(t *testing.T) {
	var s seeker
	s.date(&record.Ticket{Since: 900, MadeAt: 1001}, 1000)
	if s.ticket.MadeAt != 1001 || s.ticket.Since != 900 {
		t.Errorf("%+v", s.ticket)
	}
}
