package storetest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Scan implements store.Store. Its cursor is the key at which to go on.
func (m *Memory) Scan(_ context.Context, q store.ScanQuery) (store.Page, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var page store.Page
	for _, key := range slices.Sorted(maps.Keys(m.data.Records)) {
		if key < q.Cursor || !strings.HasPrefix(key, q.Prefix) {
			continue
		}
		if len(page.Records) == q.Limit {
			page.Next = key
			break
		}
		page.Records = append(page.Records, store.KeyedRecord{Key: key, Record: m.data.Records[key]})
	}
	return page, nil
}
