package replica

import (
	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// Hub is an actor that owns the replica of one record.
type Hub interface {
	actor.Actor
	// Notice tells of a change to the record that was made elsewhere.
	Notice(store.Notice)
	// Upkeep does what the passing of time, and changes made elsewhere, call for.
	// Every turn ends with it.
	Upkeep() error
}

// Directory holds a node's hubs of one kind, by the keys of their records. It is
// safe for concurrent use.
type Directory[H Hub] struct {
	*actor.Directory[H]
	link *link.Link
}

// NewDirectory returns a directory that makes its hubs on demand.
func NewDirectory[H Hub](pool *actor.Pool, l *link.Link, create func(key string) H) Directory[H] {
	return Directory[H]{Directory: actor.NewDirectory(pool, create), link: l}
}

// Ask has a hub run a function, and waits for the answer until the store stalls.
func (d Directory[H]) Ask(key string, run func(H) error) error {
	return d.Await(d.link.Answering(), key, run)
}

// Notice passes a notice to the hub of its record, if this node has one.
func (d Directory[H]) Notice(n store.Notice) {
	d.Notify(n.Key, func(hub H) { hub.Notice(n) })
}

// Check has a hub reload its record and do its upkeep, and waits for that.
func (d Directory[H]) Check(key string) error {
	return d.Ask(key, func(hub H) error {
		hub.Invalidate()
		return hub.Upkeep()
	})
}

// CheckSoon is Check without the wait.
func (d Directory[H]) CheckSoon(key string) {
	d.Post(key, func(hub H) { hub.Invalidate() })
}
