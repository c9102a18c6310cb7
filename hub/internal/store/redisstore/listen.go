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

// parseNotice reads "number" for a heartbeat, or "number key previous-tag record" for a change.
func parseNotice(payload string) store.Notice {
	fields := strings.SplitN(payload, " ", 4)
	var notice store.Notice
	notice.Number, _ = strconv.ParseUint(fields[0], 10, 64) // An unreadable number reads as 0, so the next one shows a loss.
	if len(fields) == 4 {
		notice.Key = fields[1]
		notice.Prev = parseTag(fields[2])
		notice.Record = parseRecord(fields[3])
	}
	return notice
}
