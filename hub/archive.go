package hub

import (
	"context"
	"errors"
	"io"

	"github.com/mutorere/mutorere/hub/internal/archive"
	"github.com/mutorere/mutorere/hub/internal/store/boltstore"
)

// Copied counts the records that Export or Import has copied.
type Copied = archive.Count

// Export writes all that the configured store holds to w, without starting a node.
// It calls progress now and then.
func Export(ctx context.Context, c Config, w io.Writer, progress func(Copied)) (Copied, error) {
	// Opening would make an empty store, and a mistyped folder would pass for a backup.
	if c.Redis == "" {
		if err := boltstore.CheckExists(c.Data); err != nil {
			return Copied{}, err
		}
	}
	st, err := openStore(ctx, c.withDefaults())
	if err != nil {
		return Copied{}, err
	}
	copied, err := archive.Export(ctx, st, w, progress)
	return copied, errors.Join(err, st.Close())
}

// Import reads what Export wrote into the configured store, which must be empty and
// not in use. It calls progress now and then. If it fails, it may be run again.
func Import(ctx context.Context, c Config, r io.Reader, progress func(Copied)) (Copied, error) {
	st, err := openStore(ctx, c.withDefaults())
	if err != nil {
		return Copied{}, err
	}
	copied, err := archive.Import(ctx, st, r, progress)
	return copied, errors.Join(err, st.Close())
}
