package systemtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestAFullDiskGivesUnavailableUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	n := newNode(t, "--data", "data", "--limits=false")
	// The node gets a small file system that only it has, which ends with it.
	n.wrapper = []string{"unshare", "--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o size=4m tmpfs "$0" && cd "$0" && exec "$@"`, n.home}
	if said, err := exec.Command(n.wrapper[0], append(n.wrapper[1:], "true")...).CombinedOutput(); err != nil {
		t.Skipf("this user cannot mount a file system in a namespace: %v %s", err, said)
	}
	filler := fmt.Sprintf("/proc/%d/cwd/filler", n.start().cmd.Process.Pid)
	outlastsTheDisk(n, "no space left on device", func() {
		if err := os.WriteFile(filler, make([]byte, 4<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("filling the disk: %v", err)
		}
	}, func() { check(t, os.Remove(filler)) })
}

func TestADiskThatRefusesEveryWriteGivesUnavailableUntilItMends(t *testing.T) {
	t.Parallel()
	n := startNode(t, "--limits=false")
	var usual unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	limit := func(size uint64) func() {
		return func() {
			check(t, unix.Prlimit(n.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: usual.Max}, nil))
		}
	}
	outlastsTheDisk(n, "file too large", limit(0), limit(usual.Cur))
}

func outlastsTheDisk(n *node, cause string, fail, mend func()) {
	t := n.t
	tb, newcomer := invite(arrive(t, n), arrive(t, n)).underWay(), dial(t, n, "")
	t.Log("the disk cost", survive(t, func() {
		fail()
		// The file has free pages of its own to use up first.
		var err error
		for began := time.Now(); err == nil && time.Since(began) < patience; {
			_, err = newcomer.try(client.Create{}, "state")
		}
		if refusal, refused := errors.AsType[*wire.Error](err); !refused || refusal.Code != wire.CodeUnavailable {
			t.Fatalf("want unavailable, got %v", err)
		}
		eventually(t, "the player to move is told, the node is not ready, and the log says why", func() bool {
			told := tb[0].view().refused(wire.CodeUnavailable) || tb[1].view().refused(wire.CodeUnavailable)
			return told && !n.ready() && strings.Contains(n.log.String(), cause)
		})
		time.Sleep(outage)
		mend()
	}, tb))
	eventually(t, "the node is ready", n.ready)
	tb.finish(n)
	invite(arrive(t, n), arrive(t, n)).finish(n)
}
