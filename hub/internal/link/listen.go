package link

import (
	"context"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// deafAfter is how long a subscription may go without a notice. Each beat
// causes one, so a quiet subscription is a dead one.
const deafAfter = time.Duration(unreadyTicks) * tick

// listen keeps a subscription, and asks for a resync whenever the notices'
// numbers show that one is missing.
func (l *Link) listen() {
	var last uint64
	for {
		ctx, cancel := context.WithCancel(l.ctx)
		deaf := time.AfterFunc(deafAfter, cancel)
		err := l.store.Listen(ctx, l.Node, func(n store.Notice) {
			if n.Number == 0 {
				l.queue.beatNow()
				return
			}
			if n.Number != last+1 && last != 0 {
				l.events.Resync()
			}
			if last = n.Number; n.Key != "" {
				l.events.Notice(n)
				return
			}
			deaf.Reset(deafAfter)
			l.health.heard()
		})
		if deaf.Stop() {
			l.health.fail(err)
		} else {
			l.events.Resync() // polling is all that a deaf node has
		}
		cancel()
		if !l.Sleep(retryPause) {
			return
		}
	}
}
