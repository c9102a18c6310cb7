// Package store defines what the service needs of a database: opaque records
// changed by compare-and-swap, sorted indexes, word of other nodes' changes,
// and a register of nodes. It knows nothing of the game.
package store

import "context"

// Store is shared by all the nodes of one service. Its methods may run
// concurrently, but one node has only one Commit under way at a time.
type Store interface {
	// Commit runs a batch atomically and in order, and fills in its ops'
	// results. After an error the batch may or may not have run: the node
	// repeats it, unchanged but for Beat, and its swaps take effect only once.
	Commit(ctx context.Context, b *Batch) (Reply, error)
	// Listen passes the node's notices to hear, in order, until ctx ends or the
	// subscription breaks. Notices can be lost. hear must not block.
	Listen(ctx context.Context, node string, hear func(Notice)) error
	// Load returns one record for each key.
	Load(ctx context.Context, keys []string) ([]Record, error)
	// Range returns an index's entries by score, and by member within a score.
	Range(ctx context.Context, q Query) ([]Entry, error)
	// Count returns the size of an index.
	Count(ctx context.Context, index Index) (int, error)
	Close() error
}

// Tag identifies the write that made a record. Unlike a version number it
// never repeats after the store loses writes. Zero means that there is no record.
type Tag uint64

// Record is a stored value.
type Record struct {
	Tag   Tag
	Value []byte
}

// Index names a sorted set: its kind, and whose it is if there are many.
type Index struct {
	Kind, Of string
}

func (i Index) String() string { return i.Kind + ":" + i.Of }

// Entry is one member of an index.
type Entry struct {
	Index  Index
	Member string
	// Score is from 0 to MaxScore.
	Score int64
}

// MaxScore is the highest score that Redis holds exactly.
const MaxScore = 1 << 53

// Query asks for up to Limit entries with a score of at most Max, lowest first
// unless Reverse is set.
type Query struct {
	Index   Index
	Max     int64
	Limit   int
	Reverse bool
}

// Verb names what an Op does.
type Verb uint8

// The verbs.
const (
	// Swap makes all of Writes, Add and Remove, or sets Conflict and makes none.
	Swap Verb = iota
	// Follow loads Key into Record and, if it exists, has the node told of
	// other nodes' changes to it.
	Follow
	// Unfollow undoes Follow.
	Unfollow
	// Forget strikes the node named by Key from the register.
	Forget
)

// Op is one step of a batch.
type Op struct {
	Verb Verb
	Key  string

	// Tag is given to all of Writes.
	Tag         Tag
	Writes      []Write
	Add, Remove []Entry

	Conflict bool
	Record   Record
}

// Write replaces a record if its tag is still Prev. An empty Value deletes it.
type Write struct {
	Key   string
	Prev  Tag
	Value []byte
	// Follow makes the node a follower of the record that it creates.
	Follow bool
}

// Batch is one node's next group of ops.
type Batch struct {
	Node string
	// Number counts the node's batches from 1.
	Number uint64
	Ops    []*Op
	// Beat, unless empty, is entered in the register under the store's time,
	// and the node is sent a notice with no key.
	Beat []byte
}

// Reply is what a batch tells of the store itself.
type Reply struct {
	// Lost is set when the store has forgotten the node's previous batch.
	Lost bool

	// The rest answers a Beat. Now is a Unix time in milliseconds.
	Now   int64
	Full  bool
	Nodes map[string]Node
}

// Node is an entry in the register.
type Node struct {
	At   int64
	Beat []byte
	// Ended is set when the store knows for certain that the process is gone.
	Ended bool
}

// Notice tells a node of a change to a record that it follows.
type Notice struct {
	// Number counts the notices sent to the node, so that a lost one shows.
	// Zero marks the start of a subscription.
	Number uint64
	Key    string
	Prev   Tag
	Record Record
}
