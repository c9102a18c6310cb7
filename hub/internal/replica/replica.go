// Package replica keeps a node's copy of one stored record in step with the
// store, and holds the hubs that own such copies.
package replica

import (
	"errors"
	"log/slog"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/metrics"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// State says how far a replica can be trusted.
type State uint8

// The states, from the least trusted to the most.
const (
	// Unknown means that the store has not been asked yet.
	Unknown State = iota
	// Stale means that the record may have changed with no notice arriving. The
	// replica must be reloaded before it is used.
	Stale
	// Cached means that notices keep the replica up to date, though one may be on
	// its way. That is enough for trying a swap, which fails if the replica is behind.
	Cached
	// Fresh means that the replica was read or written during this turn of its
	// hub. Only then may it be the ground for a refusal, or greet a newcomer.
	Fresh
)

// errTaken reports that a new record's key is already in use.
var errTaken = errors.New("the id is taken")

// Value is a pointer to a record. The nil pointer stands for no record.
type Value interface {
	comparable
	record.Record
}

// Config is shared by the replicas of one kind of record.
type Config[R Value] struct {
	Link    *link.Link
	Log     *slog.Logger
	Metrics *metrics.Metrics
	Decode  func([]byte) (R, error)
	// ResolveConflict is asked whenever the store's record, which may be nil,
	// differs from the local one. If the store has lost writes, it returns the
	// record to write back, and otherwise nil. A kind of record that is never
	// written back leaves the function nil.
	ResolveConflict func(local, stored R) R
}

// Replica is a node's copy of one record. Only the hub that owns it may use it.
type Replica[R Value] struct {
	config *Config[R]
	key    string

	state State
	value R
	// tag names the write that made value. A swap succeeds only while the store
	// has the same tag.
	tag store.Tag
	// retained is set once the link counts this replica among the record's followers.
	retained bool
}

// New returns a replica in the state Unknown.
func New[R Value](config *Config[R], key string) Replica[R] {
	return Replica[R]{config: config, key: key}
}

// Key returns the record's key in the store.
func (r *Replica[R]) Key() string { return r.key }

// State says how far Value can be trusted.
func (r *Replica[R]) State() State { return r.state }

// Value returns the record, or nil. It is shared, and must not be changed.
func (r *Replica[R]) Value() R { return r.value }

// Tag names the write that made Value.
func (r *Replica[R]) Tag() store.Tag { return r.tag }

// Exists reports whether there is a record.
func (r *Replica[R]) Exists() bool { return exists(r.value) }

func exists[R Value](value R) bool {
	var none R
	return value != none
}

// BeginTurn notes that what was Fresh in the hub's last turn no longer is.
func (r *Replica[R]) BeginTurn() { r.state = min(r.state, Cached) }

// Invalidate notes that a notice may have been missed.
func (r *Replica[R]) Invalidate() { r.state = min(r.state, Stale) }

// Notice takes in a change that was made elsewhere.
func (r *Replica[R]) Notice(n store.Notice) {
	if n.Record.Tag == r.tag {
		return
	}
	value, err := r.valueOf(n)
	if err != nil || n.Prev != r.tag {
		r.Invalidate()
		return
	}
	r.value, r.tag = value, n.Record.Tag
}

// valueOf returns the record in a notice. If another replica on this node wrote it,
// the two share one value, which spares the memory and the replay of a match's moves.
func (r *Replica[R]) valueOf(n store.Notice) (R, error) {
	if value, ok := n.Decoded.(R); ok {
		return value, nil
	}
	return r.config.Decode(n.Record.Value)
}

// Close stops the notices, unless the node has another replica of the record.
func (r *Replica[R]) Close() {
	if r.retained {
		r.retained = false
		r.config.Link.Release(r.key)
	}
}

// retain comes before any op that follows the record. It keeps the closing of
// another replica from stopping this one's notices.
func (r *Replica[R]) retain() {
	if !r.retained {
		r.retained = true
		r.config.Link.Retain(r.key)
	}
}

// Load makes the replica at least Cached.
func (r *Replica[R]) Load() error {
	if r.state >= Cached {
		return nil
	}
	return r.reload()
}

// Refresh makes the replica Fresh.
func (r *Replica[R]) Refresh() error {
	if r.state == Fresh {
		return nil
	}
	return r.reload()
}

// Swap stores next, in one step with whatever op already holds. If another node
// wrote first, it reports false, and the replica then has that node's record.
func (r *Replica[R]) Swap(op *store.Op, next R) (stored bool, err error) {
	stored, err = r.write(op, r.tag, r.value, next)
	if err != nil || stored {
		return stored, err
	}
	return false, r.reload()
}

// Create stores a first record, in one step with whatever op already holds. Call
// it inside WithFreshID.
func (r *Replica[R]) Create(op *store.Op, first R) error {
	var none R
	stored, err := r.write(op, 0, none, first)
	if err == nil && !stored {
		return errTaken
	}
	return err
}

// WithFreshID calls create with a random id, and again if its swap fails, as it
// does when that id is taken.
func WithFreshID(length int, create func(id string) error) error {
	for {
		err := create(code.New(length))
		if !errors.Is(err, errTaken) {
			return err
		}
	}
}

// write replaces old, which the store should have under tag, with next.
func (r *Replica[R]) write(op *store.Op, tag store.Tag, old, next R) (stored bool, err error) {
	if err := record.Change(op, r.key, tag, old, next); err != nil {
		r.config.Log.Error("a record could not be encoded, and was not stored", "key", r.key, "error", err)
		return false, err
	}
	own := &op.Writes[len(op.Writes)-1]
	own.Follow = true
	own.Decoded = next
	r.retain()
	if err := r.config.Link.Do(op); err != nil {
		return false, err
	}
	if op.Conflict {
		return false, nil
	}
	r.state, r.value, r.tag = Fresh, next, op.Tag
	if !exists(next) {
		r.tag = 0
	}
	return true, nil
}

// reload takes the store's record. If the store has lost writes that this
// replica holds, it writes them back instead.
func (r *Replica[R]) reload() error {
	for {
		raw, err := r.follow()
		if err != nil {
			return err
		}
		if raw.Tag == r.tag {
			r.state = Fresh
			return nil
		}
		stored, err := r.decode(raw)
		if err != nil {
			return err
		}
		var writeBack R
		if r.Exists() && r.isWrittenBack() {
			writeBack = r.config.ResolveConflict(r.value, stored)
		}
		if !exists(writeBack) {
			r.state, r.value, r.tag = Fresh, stored, raw.Tag
			return nil
		}
		written, err := r.write(&store.Op{}, raw.Tag, stored, writeBack)
		if err != nil {
			return err
		}
		if written {
			r.config.Metrics.WriteBacks.Inc()
			return nil
		}
	}
}

func (r *Replica[R]) isWrittenBack() bool { return r.config.ResolveConflict != nil }

// follow reads the record, and asks for notices of its changes.
func (r *Replica[R]) follow() (store.Record, error) {
	r.retain()
	op := store.Op{Verb: store.Follow, Key: r.key}
	if err := r.config.Link.Do(&op); err != nil {
		return store.Record{}, err
	}
	r.state = Stale
	// If the store has only just lost data, another node may be about to write
	// back something newer. A replica with nothing of its own waits for that.
	if !r.isWrittenBack() || r.Exists() {
		return op.Record, nil
	}
	// Every outage raises a suspicion, which must not hold up the players who return.
	if op.Record.Tag != 0 && !r.config.Link.JustLostData() {
		return op.Record, nil
	}
	waited := r.config.Link.AwaitWriteBacks()
	if waited {
		op = store.Op{Verb: store.Follow, Key: r.key}
		if err := r.config.Link.Do(&op); err != nil {
			return store.Record{}, err
		}
	}
	return op.Record, nil
}

// decode takes a damaged record for a missing one when nothing is lost by that:
// when the replica can write its own back, or the record is simply made again.
func (r *Replica[R]) decode(raw store.Record) (R, error) {
	var none R
	if raw.Tag == 0 {
		return none, nil
	}
	value, err := r.config.Decode(raw.Value)
	if errors.Is(err, record.ErrDamaged) {
		r.config.Log.Error("a stored record is damaged", "key", r.key)
		if r.Exists() || !r.isWrittenBack() {
			return none, nil
		}
	}
	return value, err
}
