package hub

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// embedded.1.db.gz was copied from a running node, as a crash would leave it, at
// the time that a fake clock starts at. Never change it.
func TestAnEmbeddedStoreOfLayout1OpensWhole(t *testing.T) {
	packed, err := os.Open("testdata/embedded.1.db.gz")
	must(t, err)
	defer packed.Close()
	reader, err := gzip.NewReader(packed)
	must(t, err)
	file, err := io.ReadAll(reader)
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "mutorere.db"), file, 0o600))

	synctest.Test(t, func(t *testing.T) {
		s, err := Open(t.Context(), Config{Data: dir})
		must(t, err)
		defer s.Close(t.Context())
		history, err := s.History("ann", "")
		must(t, err)
		if history.Losses != 1 || len(history.Matches) != 1 || history.Matches[0].Match.Result.Reason != match.Resigned {
			t.Fatalf("%+v", history)
		}
		standings, err := s.Standings(history.Matches[0].Match.Group, "host")
		if err != nil || len(standings) != 2 || standings[0].Player.ID != "bob" || standings[0].Wins != 1 {
			t.Fatalf("%+v (%v)", standings, err)
		}
		ids, err := s.Unfinished("ann")
		must(t, err)
		ann := testNode{Service: s}.connect("ann")
		must(t, ann.Join(ids[0]))
		if m := ann.latest().match; m.Game.Ply() != 2 || m.Seats[rules.Black].Connected || m.TimeLeft(rules.White) < 59_000 {
			t.Fatalf("%+v", m)
		}
		must(t, ann.move())
	})
}
