package redisstore

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Scan implements store.Store. Its cursor is that of Redis's SCAN.
func (s *Store) Scan(ctx context.Context, q store.ScanQuery) (store.Page, error) {
	keys, next, err := s.scanKeys(ctx, q)
	if err != nil {
		return store.Page{}, fmt.Errorf("scan: %w", err)
	}
	records, err := s.Load(ctx, keys)
	if err != nil {
		return store.Page{}, err
	}
	var page store.Page
	if next != 0 {
		page.Next = strconv.FormatUint(next, 10)
	}
	for i, record := range records {
		if record.Tag != 0 {
			page.Records = append(page.Records, store.KeyedRecord{Key: keys[i], Record: record})
		}
	}
	return page, nil
}

func (s *Store) scanKeys(ctx context.Context, q store.ScanQuery) (keys []string, next uint64, err error) {
	cursor, err := strconv.ParseUint(cmp.Or(q.Cursor, "0"), 10, 64)
	if err != nil {
		return nil, 0, err
	}
	server, err := s.primary(ctx)
	if err != nil {
		return nil, 0, err
	}
	// Only records are strings. Indexes, receipts and the register have other types.
	keys, next, err = server.ScanType(ctx, cursor, s.prefix+q.Prefix+"*", int64(q.Limit), "string").Result()
	for i, key := range keys {
		keys[i] = strings.TrimPrefix(key, s.prefix)
	}
	return keys, next, err
}
