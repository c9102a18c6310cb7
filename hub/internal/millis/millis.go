// Package millis helps with times and durations in match.Millis, the unit that
// the store's clock and every record use.
package millis

import (
	"time"

	"github.com/mutorere/mutorere/match"
)

// Units of time.
const (
	Second match.Millis = 1000
	Minute              = 60 * Second
	Hour                = 60 * Minute
)

// Never is the time of something that is not planned.
const Never match.Millis = 0

// From converts a duration.
func From(d time.Duration) match.Millis { return match.Millis(d.Milliseconds()) }

// Duration is the reverse of From.
func Duration(m match.Millis) time.Duration { return time.Duration(m) * time.Millisecond }

// Earliest returns the earlier of two times, either of which may be Never.
func Earliest(a, b match.Millis) match.Millis {
	if a == Never || b == Never {
		return max(a, b)
	}
	return min(a, b)
}

// Reached reports whether a planned time has come.
func Reached(planned, now match.Millis) bool { return planned != Never && planned <= now }

// Until returns the wait for a planned time. It is zero only for Never.
func Until(planned, now match.Millis) time.Duration {
	if planned == Never {
		return 0
	}
	return Duration(max(planned-now, 1))
}
