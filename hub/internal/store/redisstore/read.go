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
	prefixed := make([]string, len(keys))
	for i, key := range keys {
		prefixed[i] = s.prefix + key
	}
	stored, err := s.client.MGet(ctx, prefixed...).Result()
	if err != nil {
		return nil, fmt.Errorf("load: %w", err)
	}
	records := make([]store.Record, len(keys))
	for i := range min(len(keys), len(stored)) {
		records[i] = parseRecord(asString(stored[i]))
	}
	return records, nil
}

// Range implements store.Store.
func (s *Store) Range(ctx context.Context, q store.Query) ([]store.Entry, error) {
	read := s.client.ZRangeByScoreWithScores
	if q.Reverse {
		read = s.client.ZRevRangeByScoreWithScores
	}
	bounds := &redis.ZRangeBy{Min: "-inf", Max: strconv.FormatInt(q.Max, 10), Count: int64(q.Limit)}
	found, err := read(ctx, s.prefix+indexKey(q.Index), bounds).Result()
	if err != nil {
		return nil, fmt.Errorf("range: %w", err)
	}
	entries := make([]store.Entry, len(found))
	for i, z := range found {
		entries[i] = store.Entry{Index: q.Index, Member: asString(z.Member), Score: int64(z.Score)}
	}
	return entries, nil
}

// Count implements store.Store.
func (s *Store) Count(ctx context.Context, index store.Index) (int, error) {
	n, err := s.client.ZCard(ctx, s.prefix+indexKey(index)).Result()
	if err != nil {
		return 0, fmt.Errorf("count: %w", err)
	}
	return int(n), nil
}
