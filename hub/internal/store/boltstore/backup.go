package boltstore

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	bolt "go.etcd.io/bbolt"
)

// stagedName matches the copies that Backup makes, and not an operator's own
// files, such as backup-monday.db.
var stagedName = regexp.MustCompile(`^backup-\d+$`)

// Backup writes a consistent copy of the file while play goes on.
func (s *Store) Backup(w io.Writer) error {
	// The copy goes to disk first. Otherwise a slow reader would hold a transaction
	// open, and the file cannot grow while one is.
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

// removeStagedBackups deletes the copies that a killed process left. The caller holds
// the file's lock, so none is in use. One that cannot be deleted only takes room.
func removeStagedBackups(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if file.Type().IsRegular() && stagedName.MatchString(file.Name()) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
