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
func (s *Store) Listen(ctx context.Context, node string, hear func(store.Notice)) error {
	subscription := s.client.Subscribe(ctx, s.prefix+"node:"+node)
	defer subscription.Close()
	// Receive does not watch ctx while it waits.
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })()
	for {
		received, err := subscription.Receive(ctx)
		if err != nil {
			return fmt.Errorf("listen: %w", err)
		}
		switch message := received.(type) {
		case *redis.Subscription:
			hear(store.Notice{})
		case *redis.Message:
			hear(readNotice(message.Payload))
		}
	}
}

// readNotice reads "number", or "number key previous-tag record".
func readNotice(payload string) store.Notice {
	fields := strings.SplitN(payload, " ", 4)
	var notice store.Notice
	notice.Number, _ = strconv.ParseUint(fields[0], 10, 64) // a bad one shows as a gap
	if len(fields) == 4 {
		notice.Key, notice.Prev, notice.Record = fields[1], readTag(fields[2]), readRecord(fields[3])
	}
	return notice
}
