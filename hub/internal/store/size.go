package store

import "context"

// Sizer is a Store that can say how many bytes it takes.
type Sizer interface {
	Size(ctx context.Context) (int64, error)
}
