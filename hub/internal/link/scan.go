package link

import (
	"context"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// Scan returns one page of a scan of the records.
func (l *Link) Scan(q store.ScanQuery) (store.Page, error) {
	return read(l, "range", func(ctx context.Context) (store.Page, error) {
		return l.store.Scan(ctx, q)
	})
}
