package boltstore

import (
	"bytes"
	"errors"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

var errDamaged = errors.New("it is damaged or cut short")

// checkPages visits every page of a file, and returns an error if one is damaged.
// Opening the file for writing visits them too, but on a goroutine of bbolt's, where
// a damaged page would end the process.
func checkPages(path string) (err error) {
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	// Reading past the end of a file that was cut short is a memory fault, which
	// can be recovered from only if it is made a panic.
	previous := debug.SetPanicOnFault(true)
	defer debug.SetPanicOnFault(previous)
	defer func() {
		panicked := recover()
		if panicked != nil {
			err = errDamaged
		}
	}()
	return db.View(func(tx *bolt.Tx) error {
		tx.Cursor().Bucket().Stats()
		return checkOrder(tx.Cursor().Bucket())
	})
}

// checkOrder returns an error unless the keys of a bucket, and of the buckets in it,
// are in order, and a search finds each of them.
func checkOrder(bucket *bolt.Bucket) error {
	walker, searcher := bucket.Cursor(), bucket.Cursor()
	var previous []byte
	for key, value := walker.First(); key != nil; key, value = walker.Next() {
		found, _ := searcher.Seek(key)
		if bytes.Compare(previous, key) >= 0 || !bytes.Equal(found, key) {
			return errDamaged
		}
		previous = key
		if value != nil {
			continue
		}
		if inner := bucket.Bucket(key); inner != nil {
			if err := checkOrder(inner); err != nil {
				return err
			}
		}
	}
	return nil
}
