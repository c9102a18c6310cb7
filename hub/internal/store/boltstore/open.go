// Package boltstore is the embedded store: one bbolt file, held by one process,
// with notices passed in memory.
package boltstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	fileName = "mutorere.db"
	layout   = "1"
	// lockWait lets a process that is just exiting let go of the file.
	lockWait = time.Second
)

var (
	metaBucket   = []byte("meta")
	recordBucket = []byte("records") // key → tag, value
	nodeBucket   = []byte("nodes")   // id → time, beat
	scoreBucket  = []byte("scores")  // index, member → score
	orderBucket  = []byte("order")   // index, score, member → nothing
	countBucket  = []byte("counts")  // index → size
	layoutKey    = []byte("layout")
)

// Store is a store.Store in one file.
type Store struct {
	db *bolt.DB

	mu sync.Mutex // held throughout a commit
	// nodes holds this process's nodes. Any other in the file has ended.
	nodes map[string]*node
}

// Open opens the store in a folder, and makes both if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w; name a writable one with --data", err)
	}
	path := filepath.Join(dir, fileName)
	db, err := openFile(path)
	cure := "restore a backup"
	switch {
	case err == nil:
		return &Store{db: db, nodes: map[string]*node{}}, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("the data folder %s is locked by another mutorere; stop that one, or name another folder with --data", dir)
	case errors.Is(err, syscall.ENOSPC):
		cure = "make room on its disk"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		cure = "let this user write to it"
	}
	return nil, fmt.Errorf("cannot open %s: %w; %s, or name another folder with --data", path, err, cure)
}

func openFile(path string) (*bolt.DB, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if err := inspect(path); err != nil {
			return nil, err
		}
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
	if err != nil {
		return nil, err
	}
	if err := db.Update(prepare); err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// inspect visits every page of a file. Opening it for writing does so too, but
// in a goroutine of bbolt's, where a damaged page ends the process.
func inspect(path string) (err error) {
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	// A page beyond the end of a file that was cut short is a memory fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged or cut short")
		}
	}()
	return db.View(func(tx *bolt.Tx) error {
		tx.Cursor().Bucket().Stats()
		return nil
	})
}

func prepare(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, recordBucket, nodeBucket, scoreBucket, orderBucket, countBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	meta := tx.Bucket(metaBucket)
	if found := meta.Get(layoutKey); found != nil && string(found) != layout {
		return fmt.Errorf("a newer release wrote it (layout %q)", found)
	}
	return meta.Put(layoutKey, []byte(layout))
}

// Backup writes a consistent copy of the file while play goes on.
func (s *Store) Backup(w io.Writer) error {
	// Staged on disk, because a slow reader would hold a transaction open, and
	// that stops the file from growing.
	staged, err := os.CreateTemp(filepath.Dir(s.db.Path()), "backup-*")
	if err != nil {
		return fmt.Errorf("backup: %w", err)
	}
	defer os.Remove(staged.Name())
	defer staged.Close()
	var size int64
	err = s.db.View(func(tx *bolt.Tx) error {
		size, err = tx.WriteTo(staged)
		return err
	})
	if err == nil {
		_, err = io.Copy(w, io.NewSectionReader(staged, 0, size))
	}
	if err != nil {
		return fmt.Errorf("backup: %w", err)
	}
	return nil
}

// Close implements store.Store.
func (s *Store) Close() error { return s.db.Close() }
