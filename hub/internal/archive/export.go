package archive

import (
	"context"
	"io"
	"time"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

const (
	// pageSize is how many records are read at a time.
	pageSize = 1000
	// storeTimeout bounds each call to the store.
	storeTimeout = time.Minute
)

// Count says how many records have been copied.
type Count struct {
	Matches, Groups, Players, Others int
}

func (c *Count) add(key string) {
	switch record.Prefix(key) {
	case record.MatchPrefix:
		c.Matches++
	case record.GroupPrefix:
		c.Groups++
	case record.PlayerPrefix:
		c.Players++
	default:
		c.Others++
	}
}

// Export writes a store's records to w, and changes nothing. It calls progress
// after each page. After an error, what it has written cannot be imported.
func Export(ctx context.Context, s store.Store, w io.Writer, progress func(Count)) (Count, error) {
	var count Count
	if err := CheckWhole(ctx, s); err != nil {
		return count, err
	}
	file, err := newFileWriter(w)
	if err != nil {
		return count, err
	}
	err = eachPage(ctx, s, func(records []store.KeyedRecord) error {
		for _, r := range records {
			// A seek belongs to a socket, and no socket comes along.
			if record.Prefix(r.Key) == record.TicketPrefix {
				continue
			}
			if err := file.write(item{Key: r.Key, Value: r.Value}); err != nil {
				return err
			}
			count.add(r.Key)
		}
		progress(count)
		return nil
	})
	if err != nil {
		return count, err
	}
	return count, file.finish()
}

// eachPage visits all of a store's records, until visit fails or ctx ends.
func eachPage(ctx context.Context, s store.Store, visit func([]store.KeyedRecord) error) error {
	query := store.ScanQuery{Limit: pageSize}
	for ctx.Err() == nil {
		callCtx, cancel := context.WithTimeout(ctx, storeTimeout)
		page, err := s.Scan(callCtx, query)
		cancel()
		if err != nil {
			return err
		}
		if err := visit(page.Records); err != nil {
			return err
		}
		if page.Next == "" {
			return nil
		}
		query.Cursor = page.Next
	}
	return ctx.Err()
}
