//go:build unix

package systemtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// buildLastRelease builds the commit that the Makefile names, from the clone's history.
func buildLastRelease(t *testing.T) (program string) {
	const root = "../../.."
	makefile, err := os.ReadFile(root + "/Makefile")
	check(t, err)
	commit := string(regexp.MustCompile(`LAST_RELEASE \?= (\w+)`).FindSubmatch(makefile)[1])

	folder := t.TempDir()
	unpack := exec.Command("sh", "-c", `git archive -o "$1/source.tar" "$0" && tar -xf "$1/source.tar" -C "$1"`, commit, folder)
	unpack.Dir = root
	if said, err := unpack.CombinedOutput(); err != nil {
		stop := t.Skipf
		if os.Getenv("CI") != "" {
			stop = t.Fatalf
		}
		stop("this needs git, and a clone that has the last release: %v: %s", err, said)
	}
	program = filepath.Join(folder, "mutorere")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./cmd/mutorere")
	build.Dir = folder
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, said)
	}
	return program
}

func TestARollingUpgradeUnderPlayLosesNothing(t *testing.T) {
	t.Parallel()
	release := buildLastRelease(t)
	url := redistest.Start(t).URL()
	a, b := newNode(t, "--redis", url), newNode(t, "--redis", url)
	a.program, b.program = release, release
	a.start()
	b.start()

	// What the release stored before the upgrade: a result and a group.
	winner, loser := dial(t, a, ""), dial(t, b, "")
	loser.ask(client.Join{Match: winner.ask(client.Create{}, "state").State.Match.ID}, "state")
	loser.until(client.Resign{}, isOver)
	group := winner.ask(client.Host{}, "group").Group.Group.ID
	loser.ask(client.Enter{Group: group}, "group")

	// The players who begin after the first step are on nodes of different releases.
	var tables []table
	for _, n := range []*node{a, b} {
		tables = append(tables, across(t, a, b), invite(arrive(t, a, b), arrive(t, b, a)).underWay())
		upgrade := func() {
			n.stop()
			n.program = ""
			n.start()
		}
		t.Log("the step cost", survive(t, upgrade, tables...))
	}
	for _, tb := range tables {
		tb.finish(a)
	}

	var record wire.Record
	a.read("/api/me", winner.token, &record)
	if record.Wins != 1 || len(record.Matches) != 1 {
		t.Errorf("the winner's record is %+v", record)
	}
	if members := dial(t, b, winner.token).ask(client.Enter{Group: group}, "group").Group.Group.Members; len(members) != 1 {
		t.Errorf("the group has %+v", members)
	}
}
