package matchhub

import (
	"testing"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

func TestAConflictPrefersFinishedThenActionsThenTheStore(t *testing.T) {
	history := func(status match.Status, actions int, version int64, mark string) *record.Match {
		return &record.Match{Match: match.Match{Status: status, Actions: actions, Version: version, Group: mark}}
	}
	for name, c := range map[string]struct {
		held, stored *record.Match
		winner       string
		version      int64
	}{
		"finished":       {history(match.Over, 3, 5, "held"), history(match.Playing, 9, 9, "stored"), "held", 10},
		"more actions":   {history(match.Playing, 4, 5, "held"), history(match.Playing, 3, 9, "stored"), "held", 10},
		"a tie":          {history(match.Playing, 4, 9, "held"), history(match.Playing, 4, 9, "stored"), "stored", 10},
		"store finished": {history(match.Playing, 9, 9, "held"), history(match.Over, 3, 5, "stored"), "stored", 10},
		"simply newer":   {history(match.Playing, 4, 5, "held"), history(match.Playing, 4, 6, "stored"), "", 0},
	} {
		got := resolveConflict(c.held, c.stored, 0)
		if got == nil {
			got = &record.Match{}
		}
		if got.Group != c.winner || got.Version != c.version {
			t.Errorf("%s: %q at version %d", name, got.Group, got.Version)
		}
	}
}
