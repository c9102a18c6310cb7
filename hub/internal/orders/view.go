package orders

import (
	"net/netip"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// View is the orders at one moment. It never changes.
type View struct {
	record.Orders
	// These hold when each ban ends.
	players  map[string]match.Millis
	networks []bannedNetwork
}

type bannedNetwork struct {
	netip.Prefix
	until match.Millis
}

func newView(orders record.Orders) *View {
	v := &View{Orders: orders, players: map[string]match.Millis{}}
	for _, ban := range orders.Bans {
		network, err := netip.ParsePrefix(ban.Who)
		if err != nil {
			v.players[ban.Who] = ban.Until
			continue
		}
		v.networks = append(v.networks, bannedNetwork{network, ban.Until})
	}
	return v
}

// BannedUntil returns when the last ban on a player or their network ends, or 0 if there
// is none. The zero network is in no ban.
func (v *View) BannedUntil(player string, network netip.Prefix) match.Millis {
	until := v.players[player]
	for _, banned := range v.networks {
		if banned.Overlaps(network) {
			until = max(until, banned.until)
		}
	}
	return until
}
