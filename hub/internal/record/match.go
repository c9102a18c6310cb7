package record

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// Match is a match, and where its players and spectators are.
type Match struct {
	match.Match
	Nodes []Presence
	// Awaited marks paired seats that count as connected while their sockets
	// are on their way to the match.
	Awaited [2]bool
	DueAt   match.Millis
}

// Presence is what one node holds of a match.
type Presence struct {
	Node string
	// Since is a time at which the node was running.
	Since    match.Millis
	Seats    [2]bool
	Watchers int
}

// Equal reports whether two records would be stored alike.
func (r *Match) Equal(o *Match) bool {
	return r.Match == o.Match && r.Awaited == o.Awaited && r.DueAt == o.DueAt && slices.Equal(r.Nodes, o.Nodes)
}

// Watchers counts the spectators on all nodes.
func (r *Match) Watchers() (n int) {
	for _, p := range r.Nodes {
		n += p.Watchers
	}
	return n
}

// Entries implements Record. An ordinary move changes none of them.
func (r *Match) Entries(dst []store.Entry, key string) []store.Entry {
	if r == nil {
		return dst
	}
	add := func(index store.Index, score match.Millis) {
		dst = append(dst, store.Entry{Index: index, Member: key, Score: int64(score)})
	}
	add(Due, r.DueAt)
	if r.Kind == match.Public && r.Status == match.Playing && !r.Paused() {
		add(Live, r.CreatedAt)
	}
	for _, p := range r.Nodes {
		add(OnNode(p.Node), 0)
	}
	for side := range r.Seats {
		player, outcome := r.Seats[side].Player.ID, r.Outcome(rules.Side(side))
		switch {
		case player == "" || side == 1 && player == r.Seats[0].Player.ID:
		case r.Status != match.Over:
			add(Unfinished(player), r.CreatedAt)
		case r.Result.Reason != match.Aborted || outcome != match.Uncounted:
			add(Finished(player, outcome), r.EndedAt)
		}
	}
	return dst
}
