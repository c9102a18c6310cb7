package redisstore

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/mutorere/mutorere/hub/internal/store"
)

//go:embed commit.lua
var commitSource string

var commitScript = redis.NewScript(commitSource)

// The fields of the script's reply. Each Follow adds a record.
const (
	replyLost = iota
	replyConflicts
	replyNow
	replyFull
	replyNodes
	replyRecords
)

var errReply = errors.New("the script's reply is malformed")

// Commit implements store.Store, as one script.
func (s *Store) Commit(ctx context.Context, b *store.Batch) (store.Reply, error) {
	keys, args := s.arguments(b)
	fields, err := commitScript.Run(ctx, s.client, keys, args...).Slice()
	if err != nil {
		return store.Reply{}, fmt.Errorf("commit: %w", err)
	}
	reply, err := readReply(b, fields)
	if err != nil {
		return store.Reply{}, fmt.Errorf("commit: %w", err)
	}
	return reply, nil
}

func (s *Store) arguments(b *store.Batch) (keys []string, args []any) {
	keys = append(make([]string, 0, 1+len(b.Ops)), s.prefix+"nodes")
	args = append(make([]any, 0, 4+6*len(b.Ops)), s.prefix, b.Node, b.Number, b.Beat)
	for _, op := range b.Ops {
		switch {
		case op.Verb == store.Follow:
			keys, args = append(keys, s.prefix+op.Key), append(args, "f")
		case op.Verb == store.Unfollow:
			keys, args = append(keys, s.prefix+op.Key), append(args, "u")
		case op.Verb == store.Forget:
			args = append(args, "x", op.Key)
		case len(op.Writes) == 1 && op.Writes[0].Prev != 0 && len(op.Writes[0].Value) > 0 && len(op.Remove)+len(op.Add) == 0:
			// A move is such a swap. Redis's time goes by the strings that the script
			// makes, so these are ready for a record that this node alone follows.
			w := &op.Writes[0]
			text := make([]byte, 0, 2*maxHead+len(w.Value))
			before := appendHead(text, w.Prev, b.Node)
			after := append(appendHead(before[len(before):], op.Tag, b.Node), w.Value...)
			keys, args = append(keys, s.prefix+w.Key), append(args, "r", before, after)
		default:
			args = append(args, "s", uint64(op.Tag), len(op.Writes), len(op.Remove)+len(op.Add))
			for _, w := range op.Writes {
				keys, args = append(keys, s.prefix+w.Key), append(args, uint64(w.Prev), w.Value, w.Follow)
			}
			for _, e := range op.Remove {
				args = append(args, indexName(e.Index), e.Member, "")
			}
			for _, e := range op.Add {
				args = append(args, indexName(e.Index), e.Member, e.Score)
			}
		}
	}
	return keys, args
}

// maxHead is room for the first line of a record with one follower.
const maxHead = 32

func appendHead(dst []byte, tag store.Tag, follower string) []byte {
	return append(append(append(strconv.AppendUint(dst, uint64(tag), 10), ' '), follower...), '\n')
}

func readReply(b *store.Batch, fields []any) (store.Reply, error) {
	if len(fields) < replyRecords {
		return store.Reply{}, errReply
	}
	records := fields[replyRecords:]
	for _, op := range b.Ops {
		op.Conflict = false
		if op.Verb != store.Follow {
			continue
		}
		if len(records) == 0 {
			return store.Reply{}, errReply
		}
		op.Record, records = readRecord(text(records[0])), records[1:]
	}
	for field := range strings.FieldsSeq(text(fields[replyConflicts])) {
		i, err := strconv.Atoi(field)
		if err != nil || i < 0 || i >= len(b.Ops) {
			return store.Reply{}, errReply
		}
		b.Ops[i].Conflict = true
	}
	reply := store.Reply{Lost: fields[replyLost] == "1", Full: fields[replyFull] == int64(1)}
	reply.Now, _ = fields[replyNow].(int64)
	if pairs, _ := fields[replyNodes].([]any); len(pairs) > 0 {
		reply.Nodes = map[string]store.Node{}
		for ; len(pairs) >= 2; pairs = pairs[2:] {
			stamp, beat, _ := strings.Cut(text(pairs[1]), " ")
			at, _ := strconv.ParseInt(stamp, 10, 64) // an unreadable time is long ago
			reply.Nodes[text(pairs[0])] = store.Node{At: at, Beat: []byte(beat)}
		}
	}
	return reply, nil
}

// readRecord reads a line with the tag and any followers, then the value.
func readRecord(stored string) store.Record {
	head, value, _ := strings.Cut(stored, "\n")
	tag, _, _ := strings.Cut(head, " ")
	record := store.Record{Tag: readTag(tag)}
	if record.Tag != 0 {
		record.Value = []byte(value)
	}
	return record
}

func readTag(s string) store.Tag {
	tag, _ := strconv.ParseUint(s, 10, 64) // a missing field is no record
	return store.Tag(tag)
}

func text(field any) string {
	s, _ := field.(string)
	return s
}
