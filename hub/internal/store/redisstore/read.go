package redisstore

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, keys []string) ([]store.Record, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	args := make([]any, 0, 1+len(keys))
	args = append(args, "mget")
	for _, key := range keys {
		args = append(args, s.prefix+key)
	}
	command := redis.NewSliceCmd(ctx, args...)
	if err := s.reads.run(ctx, command); err != nil {
		return nil, fmt.Errorf("load: %w", err)
	}
	stored := command.Val()
	records := make([]store.Record, len(keys))
	for i := range min(len(keys), len(stored)) {
		records[i] = parseRecord(asString(stored[i]))
	}
	return records, nil
}

// Range implements store.Store.
func (s *Store) Range(ctx context.Context, q store.Query) ([]store.Entry, error) {
	verb, from, to := "zrangebyscore", "-inf", strconv.FormatInt(q.Max, 10)
	if q.Reverse {
		verb, from, to = "zrevrangebyscore", to, from
	}
	command := redis.NewZSliceCmd(ctx, verb, s.prefix+indexKey(q.Index), from, to, "withscores", "limit", 0, q.Limit)
	if err := s.reads.run(ctx, command); err != nil {
		return nil, fmt.Errorf("range: %w", err)
	}
	found := command.Val()
	entries := make([]store.Entry, len(found))
	for i, z := range found {
		entries[i] = store.Entry{Index: q.Index, Member: asString(z.Member), Score: int64(z.Score)}
	}
	return entries, nil
}

// Count implements store.Store.
func (s *Store) Count(ctx context.Context, index store.Index) (int, error) {
	command := redis.NewIntCmd(ctx, "zcard", s.prefix+indexKey(index))
	if err := s.reads.run(ctx, command); err != nil {
		return 0, fmt.Errorf("count: %w", err)
	}
	return int(command.Val()), nil
}
