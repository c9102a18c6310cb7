package redisstore

import (
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/redistest"
)

// layout.1.txt holds the commands that make what a release left in Redis. Never change it.
func TestKeysOfLayout1OpenWhole(t *testing.T) {
	ctx := t.Context()
	s, err := Open(ctx, Config{URL: redistest.Start(t).URL(), Prefix: "mutorere", Log: slog.Default()})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	commands, err := os.ReadFile("testdata/layout.1.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(commands)) {
		var args []any
		for arg := range strings.SplitSeq(strings.TrimSpace(line), "|") {
			args = append(args, strings.ReplaceAll(arg, `\n`, "\n"))
		}
		if err := s.client.Do(ctx, args...).Err(); err != nil {
			t.Fatal(err)
		}
	}

	follow := &store.Op{Verb: store.Follow, Key: "m:k3f9x2m7qa"}
	swap := &store.Op{Tag: 5, Writes: []store.Write{{Key: follow.Key, Prev: 18446744073709551615, Value: []byte("next")}}}
	reply, err := s.Commit(ctx, &store.Batch{Node: "aaaaaaaa", Number: 8, Ops: []*store.Op{follow, swap}, Beat: []byte("0")})
	if other := reply.Nodes["bbbbbbbb"]; err != nil || reply.Lost || other.At != 1798000000500 || string(other.Beat) != "1798000000000 0 0" {
		t.Errorf("%+v (%v)", reply, err)
	}
	if told := s.client.HGet(ctx, "{mutorere}:link:bbbbbbbb", "told").Val(); string(follow.Record.Value) != "value" || swap.Conflict || told != "13" {
		t.Errorf("%+v, %+v, and %s notices to its follower", follow, swap, told)
	}
	entries, err := s.Range(ctx, store.Query{Index: store.Index{Kind: "open", Of: "ann"}, Max: store.MaxScore, Limit: 9})
	if err != nil || len(entries) != 1 || entries[0].Member != follow.Key || entries[0].Score != 1798000000001 {
		t.Errorf("%+v (%v)", entries, err)
	}
}
