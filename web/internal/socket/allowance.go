package socket

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/mutorere/mutorere/web/internal/limit"
)

const (
	messagesAhead = 5 * time.Second
	// maxExcess is how far past its allowance a socket may go, less what it has
	// since sent within it, before it is closed.
	maxExcess = 200
)

// allowance is a socket's rate limit.
type allowance struct {
	bucket *rate.Limiter
	excess int
}

func newAllowance(perSecond int) allowance {
	return allowance{bucket: limit.Bucket(perSecond, time.Second, messagesAhead)}
}

func (a *allowance) spend() bool {
	if a.bucket.Allow() {
		a.excess = max(0, a.excess-1)
		return true
	}
	a.excess++
	return false
}

func (a *allowance) abused() bool { return a.excess > maxExcess }
