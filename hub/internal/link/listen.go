package link

import (
	"context"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// deafAfter returns how long a subscription may go without a heartbeat's notice. Every
// heartbeat causes one, so a quiet subscription is a broken one.
func (l *Link) deafAfter() time.Duration {
	return ticksUntilUnready*tickInterval + toDuration(l.health.slack())
}

// runListener keeps the node subscribed to its notices until the link closes.
func (l *Link) runListener() {
	lis := listener{link: l}
	for {
		lis.subscribe()
		stillOpen := l.Sleep(retryPause)
		if !stillOpen {
			return
		}
	}
}

// subscriptionState says whether a node's notices are known to arrive.
type subscriptionState uint8

const (
	// starting lasts until the node's first numbered notice.
	starting subscriptionState = iota
	working
	// deaf and broken last until a later subscription brings a numbered notice. The
	// numbers cannot show what was lost in between, because a store that fails over may
	// reuse some. A deaf subscription was given up by this node, as in a slow spell.
	deaf
	// broken means that the connection failed, which is how a failover first shows.
	broken
)

// listener checks the notices for losses and passes them on. It needs no lock,
// because the store delivers one notice at a time, and only during Listen.
type listener struct {
	link *Link
	// lastNumber is the number of the latest notice, or 0 before the first.
	lastNumber uint64
	state      subscriptionState
	// deafTimer ends the current subscription unless a heartbeat's notice resets it.
	deafTimer *time.Timer
}

// subscribe receives notices until the subscription breaks or goes deaf.
func (lis *listener) subscribe() {
	l := lis.link
	ctx, cancel := context.WithCancel(l.ctx)
	defer cancel()
	lis.deafTimer = time.AfterFunc(l.deafAfter(), cancel)

	err := l.store.Listen(ctx, l.Node, lis.receive)

	wentDeaf := !lis.deafTimer.Stop()
	if wentDeaf {
		if lis.state == working {
			lis.state = deaf
		}
		// While notices do not arrive, reloading is the only way to learn of changes.
		l.events.Resync()
		return
	}
	l.health.recordError(err)
	if lis.state == working || lis.state == deaf {
		lis.state = broken
		l.suspectDataLoss()
	}
}

func (lis *listener) receive(n store.Notice) {
	l := lis.link
	justSubscribed := n.Number == 0
	if justSubscribed {
		// A heartbeat's notice proves the subscription.
		l.queue.requestHeartbeat()
		return
	}

	before := lis.state
	skipped := before == working && n.Number != lis.lastNumber+1
	lis.lastNumber = n.Number
	lis.state = working
	if before == broken {
		// The other nodes are coming back at about this time, and only then write back.
		l.suspectDataLoss()
	}
	if skipped || before == deaf || before == broken {
		l.events.Resync()
	}

	fromHeartbeat := n.Key == ""
	if fromHeartbeat {
		lis.deafTimer.Reset(l.deafAfter())
		l.health.recordNotice()
		return
	}
	l.events.Notice(n)
}
