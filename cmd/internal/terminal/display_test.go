package terminal_test

import (
	"bytes"
	"context"
	"reflect"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/mutorere/mutorere/cmd/internal/servetest"
	"github.com/mutorere/mutorere/cmd/internal/terminal"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestOnATerminalClocksTickAndCtrlCRestoresIt(t *testing.T) {
	t.Setenv("TERM", "xterm")
	user, tty, err := pty.Open()
	if err != nil {
		t.Skip("there are no pseudo-terminals here:", err)
	}
	defer user.Close()
	modes := int(tty.Fd())
	before, _ := term.GetState(modes)
	config := terminal.Config{
		Servers: []string{servetest.Start(t).URL}, Folder: t.TempDir(), In: tty, Out: tty,
		Request: client.Create{Side: "both", Clock: wire.Clock{InitialMs: 600_000}},
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	restored := make(chan bool, 1)
	go func() {
		defer tty.Close()
		err := terminal.Play(ctx, config)
		after, _ := term.GetState(modes)
		restored <- err == nil && reflect.DeepEqual(before, after)
	}()

	var drawn []byte
	for _, step := range []struct{ sees, types string }{
		{"White's move", "4\r"}, {"Black's move", "5\r"},
		{" 9:5", "takeback\r"}, {"1 of 50 moves", "\x03"},
		{"\x1b[?1049l", ""}, {"To go back", ""},
	} {
		for chunk := make([]byte, 4096); !bytes.Contains(drawn, []byte(step.sees)); {
			n, err := user.Read(chunk)
			if drawn = append(drawn, chunk[:n]...); err != nil {
				t.Fatalf("awaiting %q: %v after %q", step.sees, err, drawn)
			}
		}
		_, drawn, _ = bytes.Cut(drawn, []byte(step.sees))
		_, _ = user.WriteString(step.types)
	}
	if !<-restored {
		t.Error("the terminal was not left as it was found")
	}
}
