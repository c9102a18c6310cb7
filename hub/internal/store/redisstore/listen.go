package redisstore

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Listen implements store.Store, on one channel per node.
func (s *Store) Listen(ctx context.Context, node string, deliver func(store.Notice)) error {
	subscription := s.client.Subscribe(ctx, s.prefix+"node:"+node)
	defer subscription.Close()
	// Receive does not watch ctx while it waits, so only closing can interrupt it.
	stopWatching := context.AfterFunc(ctx, func() { _ = subscription.Close() })
	defer stopWatching()
	for {
		received, err := subscription.Receive(ctx)
		if err != nil {
			return fmt.Errorf("listen: %w", err)
		}
		switch message := received.(type) {
		case *redis.Subscription:
			deliver(store.Notice{})
		case *redis.Message:
			deliver(parseNotice(message.Payload))
		}
	}
}

// signalMark stands in a signal's notice where a change has its previous tag.
const signalMark = "signal"

// formatSignal returns a signal's notice, from the space after its number on.
func formatSignal(signal store.Signal) string {
	return " " + signal.Key + " " + signalMark + " " + signal.Payload
}

// parseNotice reads "number" for a heartbeat, "number key previous-tag record" for a
// change, or "number key signal payload" for a signal.
func parseNotice(text string) store.Notice {
	fields := strings.SplitN(text, " ", 4)
	var notice store.Notice
	notice.Number, _ = strconv.ParseUint(fields[0], 10, 64) // An unreadable number reads as 0, so the next one shows a loss.
	if len(fields) < 4 {
		return notice
	}
	notice.Key = fields[1]
	if fields[2] == signalMark {
		notice.Payload = fields[3]
		return notice
	}
	notice.Prev = parseTag(fields[2])
	notice.Record = parseRecord(fields[3])
	return notice
}
