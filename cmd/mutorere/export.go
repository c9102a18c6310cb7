package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"golang.org/x/term"
	"golang.org/x/time/rate"

	"github.com/mutorere/mutorere/hub"
)

type exportCommand struct {
	storeFlags
}

func (c *exportCommand) Run(ctx context.Context) error {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("an export is not text; send it to a file, as in: mutorere export >store.gz")
	}
	return c.copyRecords("exported", func(config hub.Config, progress func(hub.Copied)) (hub.Copied, error) {
		return hub.Export(ctx, config, os.Stdout, progress)
	})
}

type importCommand struct {
	storeFlags
}

func (c *importCommand) Run(ctx context.Context) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("give the file on standard input, as in: mutorere import <store.gz")
	}
	// A read of a silent pipe would otherwise outlast Ctrl-C.
	stop := context.AfterFunc(ctx, func() { _ = os.Stdin.Close() })
	defer stop()
	return c.copyRecords("imported", func(config hub.Config, progress func(hub.Copied)) (hub.Copied, error) {
		return hub.Import(ctx, config, os.Stdin, progress)
	})
}

// copyRecords runs an export or an import. It reports on standard error, every two
// seconds and at the end.
func (f *storeFlags) copyRecords(verb string, run func(hub.Config, func(hub.Copied)) (hub.Copied, error)) error {
	config, err := f.storeConfig()
	if err != nil {
		return err
	}
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	sometimes := rate.Sometimes{Interval: 2 * time.Second}
	sometimes.Do(func() {}) // a quick copy needs no progress
	copied, err := run(config, func(sofar hub.Copied) {
		sometimes.Do(func() { fmt.Fprintf(os.Stderr, "%s so far: %s\n", verb, describeCopied(sofar)) })
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "%s %s\n", verb, describeCopied(copied))
	return nil
}

func describeCopied(c hub.Copied) string {
	total := c.Matches + c.Groups + c.Players + c.Others
	return fmt.Sprintf("%d records (matches: %d, groups: %d, players: %d, other: %d)", total, c.Matches, c.Groups, c.Players, c.Others)
}
