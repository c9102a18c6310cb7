package boltstore

import (
	"context"

	bolt "go.etcd.io/bbolt"
)

// Size implements store.Sizer. It is the part of the file that has been used.
func (s *Store) Size(context.Context) (bytes int64, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		bytes = tx.Size()
		return nil
	})
	return bytes, err
}
