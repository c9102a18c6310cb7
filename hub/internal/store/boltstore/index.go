package boltstore

import (
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// indexPrefix begins every key of an index. The zero byte keeps apart two indexes
// where one's name begins with the other's.
func indexPrefix(index store.Index) []byte { return []byte(index.String() + "\x00") }

// addEntry adds a member to an index, or gives it a new score.
func addEntry(tx *bolt.Tx, e store.Entry) error {
	prefix := indexPrefix(e.Index)
	member := []byte(e.Member)
	score := encodeNumber(uint64(e.Score))
	return errors.Join(
		removeEntry(tx, e),
		tx.Bucket(scoreBucket).Put(slices.Concat(prefix, member), score),
		tx.Bucket(orderBucket).Put(slices.Concat(prefix, score, member), nil),
		addToCount(tx, prefix, +1))
}

// removeEntry removes a member from an index, whatever its score, if it is there.
func removeEntry(tx *bolt.Tx, e store.Entry) error {
	prefix := indexPrefix(e.Index)
	member := []byte(e.Member)
	score := tx.Bucket(scoreBucket).Get(slices.Concat(prefix, member))
	if score == nil {
		return nil
	}
	return errors.Join(
		tx.Bucket(orderBucket).Delete(slices.Concat(prefix, score, member)),
		tx.Bucket(scoreBucket).Delete(slices.Concat(prefix, member)),
		addToCount(tx, prefix, -1))
}

// addToCount changes the stored size of an index. An empty index leaves no key behind.
func addToCount(tx *bolt.Tx, prefix []byte, change int) error {
	counts := tx.Bucket(countBucket)
	size := int(leadingNumber(counts.Get(prefix))) + change
	if size <= 0 {
		return counts.Delete(prefix)
	}
	return counts.Put(prefix, encodeNumber(uint64(size)))
}
