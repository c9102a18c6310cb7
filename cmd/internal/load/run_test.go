package load_test

import (
	"context"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/mutorere/mutorere/cmd/internal/load"
	"github.com/mutorere/mutorere/cmd/internal/servetest"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "audience" {
		goleak.VerifyTestMain(m)
	} else if err := load.ServeAudience(load.Link{Reader: os.Stdin, WriteCloser: os.Stdout}); err != nil {
		panic(err)
	}
}

// small is a run of three short matches at a time, with two spectators each.
func small(t *testing.T, servers ...string) load.Config {
	near, far := net.Pipe()
	done := make(chan error)
	go func() { done <- load.ServeAudience(far) }()
	t.Cleanup(func() {
		near.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return load.Config{
		Servers: servers, Matches: 3, Spectators: 2, Audience: near, MoveLimit: 10,
		SetUp: time.Minute, Duration: time.Minute, Grace: time.Minute,
	}
}

// steer runs while act does, and then interrupts.
func steer(t *testing.T, config load.Config, act func()) *load.Report {
	ctx, interrupt := context.WithCancel(t.Context())
	go func() { defer interrupt(); act() }()
	report, err := load.Run(ctx, config)
	if <-ctx.Done(); err == nil {
		err = report.Err()
	}
	if err != nil {
		t.Fatalf("%v: %+v", err, report)
	}
	return report
}

func TestMatchesArePlayedReplacedAndTimedToEveryone(t *testing.T) {
	t.Parallel()
	for name, queue := range map[string]bool{"link": false, "queue": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := servetest.Start(t)
			config := small(t, server.URL, server.URL+"/")
			config.Queue, config.Split, config.Bare = queue, true, queue
			report := steer(t, config, func() { server.AwaitMoves(200) })
			timed := report.Opponent.Count
			if timed < 200 || report.LastSpectator.Count != timed || report.Moves > timed || report.Moves < timed-3 ||
				report.Finished < 14 || report.Pairing.Wait.Count != 6 || len(report.Outages)+len(report.Refusals) > 0 {
				t.Errorf("%+v", report)
			}
			var table strings.Builder
			if err := report.WriteTable(&table); err != nil || !strings.Contains(table.String(), "move to last spectator") {
				t.Errorf("%v\n%s", err, &table)
			}
		})
	}
}

func TestAnIdleMatchRestsAfterTwoMovesThatAnotherProcessSees(t *testing.T) {
	t.Parallel()
	server := servetest.Start(t)
	config := small(t, server.URL)
	link, stop, err := load.StartSelf("audience")
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	config.Idle, config.Audience = true, link
	report := steer(t, config, func() { server.AwaitMoves(6); time.Sleep(100 * time.Millisecond) })
	if report.Opponent.Count != 6 || report.LastSpectator.Count != 6 || report.LastSpectator.Max <= 0 {
		t.Errorf("%+v", report)
	}
}

func TestVisitorsNeedNoSpectators(t *testing.T) {
	t.Parallel()
	server := servetest.Start(t)
	config := small(t, server.URL)
	config.Spectators, config.Visitors = 0, 3
	report := steer(t, config, func() { server.AwaitMoves(100) })
	if report.LastSpectator != nil || report.AudienceGenerator == nil || len(report.Refusals) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestAStallIsChargedToEveryMoveThatItHeldUp(t *testing.T) {
	t.Parallel()
	server := servetest.Start(t)
	config := small(t, server.URL)
	config.Matches, config.Pace, config.MoveLimit = 1, 20*time.Millisecond, 400
	report := steer(t, config, func() {
		before := server.AwaitMoves(2)
		server.Stall(time.Second)
		server.AwaitMoves(before + 50)
	})
	// Timed from their sending, all of the moves but one would look quick.
	if report.Opponent.P50 < 200 {
		t.Errorf("%+v", report.Opponent)
	}
}

func TestEverySocketIsTimedBackIntoItsMatchAfterARestart(t *testing.T) {
	t.Parallel()
	server := servetest.Start(t)
	config := small(t, server.URL)
	config.Pace, config.MoveLimit, config.Visitors = 20*time.Millisecond, 400, 2
	report := steer(t, config, func() {
		server.AwaitMoves(10)
		server.Restart()
		server.AwaitMoves(30)
	})
	dropped := 0
	for _, outage := range report.Outages {
		if outage.DownSeconds > 0 && outage.RejoinSeconds > 0 {
			dropped += outage.Sockets
		}
	}
	if dropped != 14 {
		t.Errorf("%+v", report.Outages)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*load.Config){
		"at least 1":  func(c *load.Config) { c.Matches = 0 },
		"sockets":     func(c *load.Config) { c.Matches, c.Spectators = 1000, 10_000 },
		"two servers": func(c *load.Config) { c.Split = true },
		"negative":    func(c *load.Config) { c.Pace = -1 },
		"moveLimit":   func(c *load.Config) { c.MoveLimit = 5 },
		"must begin":  func(*load.Config) {},
	} {
		config := small(t, "ftp://127.0.0.1")
		spoil(&config)
		if _, err := load.Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
