package hub

import (
	"errors"
	"fmt"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

var (
	errNoMatch           = match.Refusal{Code: "not_found", Message: "There is no such match. Check the code, or ask for a new link."}
	errNoGroup           = match.Refusal{Code: "not_found", Message: "There is no such group. Check the code."}
	errNotFollowed       = match.Refusal{Code: "not_seated", Message: "This connection has no seat in that match. Join it first."}
	errNotHost           = match.Refusal{Code: "not_allowed", Message: "Only the group's host can do that."}
	errUnavailable error = match.Refusal{Code: "unavailable", Message: "The server's store did not answer. Try again in a moment."}
	errStoreFull         = match.Refusal{Code: "unavailable", Reason: "store_full", Message: "The server has no room for a new match. Try again later."}
	errDamaged           = match.Refusal{Code: "unavailable", Reason: "damaged", Message: "The server's record of this is damaged."}
	errTooNew      error = match.Refusal{Code: "unavailable", Reason: "newer_format", Message: "A newer server is needed for this. Reconnect."}

	// errTaken reports that a fresh id is already in use.
	errTaken = errors.New("the id is taken")
)

func errTooManyMatches(limit int) error {
	return match.Refusal{Code: "too_many_matches", Message: fmt.Sprintf("You already have %d unfinished matches. Finish or leave one first.", limit)}
}

// refusal turns any error, if there is one, into a match.Refusal. All the
// errors of this package's exported methods pass through it.
func refusal(err error) error {
	if _, already := errors.AsType[match.Refusal](err); already || err == nil {
		return err
	}
	switch {
	case errors.Is(err, record.ErrNewer):
		return errTooNew
	case errors.Is(err, record.ErrDamaged):
		return errDamaged
	}
	return errUnavailable
}
