package record

import (
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// OrdersKey is the key of the one record of the operator's orders.
const OrdersKey = "orders:"

// Orders is what the operator has told the whole service.
type Orders struct {
	// Revision rises with each change. Of two copies, it shows which is the later.
	Revision     int64
	Announcement string
	Bans         []Ban

	unknown unknownTags
}

// Ban keeps somebody from starting anything.
type Ban struct {
	// Who is a player's id, or a network such as 192.0.2.0/24.
	Who   string
	Until match.Millis
}

// Entries implements Record.
func (*Orders) Entries(string) []store.Entry { return nil }

var ordersFormat = format[Orders]{
	plain: 1, fixedFields: (*Orders).fixedFields,
	tagged: 2, taggedFields: (*Orders).taggedFields,
}

// Encode implements Record.
func (o *Orders) Encode() ([]byte, error) { return ordersFormat.encode(o) }

// DecodeOrders reads what Encode wrote.
func DecodeOrders(value []byte) (*Orders, error) { return ordersFormat.decode(value) }

func (o *Orders) taggedFields(t *tail) { t.keepUnknown(&o.unknown) }

func (o *Orders) fixedFields(c *codec) {
	number(c, &o.Revision)
	text(c, &o.Announcement)
	for i := range list(c, &o.Bans) {
		text(c, &o.Bans[i].Who)
		number(c, &o.Bans[i].Until)
	}
}
