// Package record defines what is stored: the formats of matches, seeks and
// groups, and the index entries that follow from each.
//
// A value's first byte is its format. docs/storage.md says how formats change.
package record

import (
	"errors"
	"slices"
	"sync"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// format is the one format of every kind of record so far.
const format = 1

// The errors of decoding.
var (
	ErrNewer   = errors.New("a newer release wrote the record")
	ErrDamaged = errors.New("the record is damaged")
)

// A record's key is one of these and an id.
const (
	MatchPrefix  = "m:"
	TicketPrefix = "s:"
	GroupPrefix  = "g:"
)

// Record is a pointer to a stored value, which is never changed once stored.
// A nil pointer is the absent record: it encodes to nothing and has no entries.
type Record interface {
	Encode() []byte
	// Entries appends all the index entries of the record, given its key.
	Entries(dst []store.Entry, key string) []store.Entry
}

// The indexes. Their members are keys.
var (
	// Due holds every match and group, by when it next needs a look if no hub
	// follows it, which in the end is to delete it. TicketsDue does so for seeks.
	Due        = store.Index{Kind: "due"}
	TicketsDue = store.Index{Kind: "due", Of: "seeks"}
	// Live holds the public matches being played, by their start.
	Live = store.Index{Kind: "live"}
)

// OnNode holds what would need a look if the node died.
func OnNode(node string) store.Index { return store.Index{Kind: "node", Of: node} }

// Unfinished holds a player's unfinished matches, by their creation.
func Unfinished(player string) store.Index { return store.Index{Kind: "open", Of: player} }

// Finished holds a player's matches of one outcome, by their end. A player's
// record is the size of these, so writing a match twice cannot count it twice.
func Finished(player string, o match.Outcome) store.Index {
	return store.Index{Kind: string(o), Of: player}
}

// Queue holds a pool's waiting tickets, by their start.
func Queue(pool string) store.Index { return store.Index{Kind: "queue", Of: pool} }

var scratch = sync.Pool{New: func() any { return new([2][8]store.Entry) }}

// Change adds to a swap the replacement of one record, index entries included.
func Change(op *store.Op, key string, tag store.Tag, old, next Record) {
	op.Writes = append(op.Writes, store.Write{Key: key, Prev: tag, Value: next.Encode()})
	room := scratch.Get().(*[2][8]store.Entry)
	defer scratch.Put(room)
	before, after := old.Entries(room[0][:0], key), next.Entries(room[1][:0], key)
	for _, e := range before {
		if !slices.ContainsFunc(after, func(kept store.Entry) bool { return kept.Index == e.Index }) {
			op.Remove = append(op.Remove, e)
		}
	}
	for _, e := range after {
		if !slices.Contains(before, e) {
			op.Add = append(op.Add, e)
		}
	}
}

func body(value []byte) ([]byte, error) {
	switch {
	case len(value) == 0 || value[0] < format:
		return nil, ErrDamaged
	case value[0] > format:
		return nil, ErrNewer
	}
	return value[1:], nil
}
