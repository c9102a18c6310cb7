package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/mutorere/mutorere/hub/internal/store"
)

const numberSize = 8

// number is big-endian, so that keys sort by it.
func number(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func readNumber(b []byte) uint64 {
	if len(b) < numberSize {
		return 0
	}
	return binary.BigEndian.Uint64(b)
}

func indexKey(index store.Index) []byte { return []byte(index.String() + "\x00") }

func addEntry(tx *bolt.Tx, e store.Entry) error {
	index, member, score := indexKey(e.Index), []byte(e.Member), number(uint64(e.Score))
	return errors.Join(
		removeEntry(tx, e),
		tx.Bucket(scoreBucket).Put(slices.Concat(index, member), score),
		tx.Bucket(orderBucket).Put(slices.Concat(index, score, member), nil),
		resize(tx, index, +1))
}

func removeEntry(tx *bolt.Tx, e store.Entry) error {
	index, member := indexKey(e.Index), []byte(e.Member)
	score := tx.Bucket(scoreBucket).Get(slices.Concat(index, member))
	if score == nil {
		return nil
	}
	return errors.Join(
		tx.Bucket(orderBucket).Delete(slices.Concat(index, score, member)),
		tx.Bucket(scoreBucket).Delete(slices.Concat(index, member)),
		resize(tx, index, -1))
}

func resize(tx *bolt.Tx, index []byte, by int) error {
	counts := tx.Bucket(countBucket)
	size := int(readNumber(counts.Get(index))) + by
	if size <= 0 {
		return counts.Delete(index)
	}
	return counts.Put(index, number(uint64(size)))
}

// Range implements store.Store.
func (s *Store) Range(_ context.Context, q store.Query) ([]store.Entry, error) {
	var entries []store.Entry
	index := indexKey(q.Index)
	end := slices.Concat(index, number(uint64(q.Max)+1))
	err := s.db.View(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(orderBucket).Cursor()
		var key []byte
		step := cursor.Next
		if !q.Reverse {
			key, _ = cursor.Seek(index)
		} else if step = cursor.Prev; found(cursor.Seek(end)) {
			key, _ = cursor.Prev()
		} else {
			key, _ = cursor.Last()
		}
		for ; len(entries) < q.Limit && bytes.HasPrefix(key, index) && bytes.Compare(key, end) < 0; key, _ = step() {
			rest := key[len(index):]
			entries = append(entries, store.Entry{Index: q.Index, Member: string(afterNumber(rest)), Score: int64(readNumber(rest))})
		}
		return nil
	})
	return entries, err
}

func found(key, _ []byte) bool { return key != nil }

// Count implements store.Store.
func (s *Store) Count(_ context.Context, index store.Index) (n int, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		n = int(readNumber(tx.Bucket(countBucket).Get(indexKey(index))))
		return nil
	})
	return n, err
}
