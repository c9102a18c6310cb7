package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Scan implements store.Store. Its cursor is the key at which to go on.
func (s *Store) Scan(_ context.Context, q store.ScanQuery) (store.Page, error) {
	var page store.Page
	err := s.db.View(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(recordBucket).Cursor()
		key, _ := cursor.Seek([]byte(max(q.Prefix, q.Cursor)))
		for key != nil && bytes.HasPrefix(key, []byte(q.Prefix)) {
			if len(page.Records) == q.Limit {
				page.Next = string(key)
				break
			}
			page.Records = append(page.Records, store.KeyedRecord{Key: string(key), Record: loadRecord(tx, string(key))})
			key, _ = cursor.Next()
		}
		return nil
	})
	return page, err
}
