package hub

import "github.com/mutorere/mutorere/hub/internal/subscriber"

// Sink takes what a session is sent, through these methods:
//
//	State(state *Snapshot, seats [2]bool)
//	Watchers(matchID string, count int)
//	Seeking()
//	Cancelled()
//	Group(group *Shared[GroupView])
//	Removed(groupID string)
//	Drop(Cause)
//
// They are called from several goroutines. They must not block, nor call the session.
type Sink = subscriber.Sink

// PairingSink is an optional addition to Sink. Its one method is called just before
// the state of a match that has ended a seek:
//
//	Paired(matchID string)
type PairingSink = subscriber.PairingSink

// Cause says why a connection should be closed.
type Cause = subscriber.Cause

// The causes. After any of them, reconnecting is the cure.
const (
	// StoreLost means that this node cannot reach the store.
	StoreLost = subscriber.StoreLost
	// Outdated means that a record needs a newer release than this node's.
	Outdated = subscriber.Outdated
	// Broken means a panic.
	Broken = subscriber.Broken
)

type (
	// Shared is a Value that many sinks are given, and none may change. Its Encoded
	// method encodes it once for all of them.
	Shared[T any] = subscriber.Shared[T]
	// Snapshot is a match at one moment.
	Snapshot = subscriber.Snapshot
	// MatchView is a match with its clocks run on to the moment of viewing.
	MatchView = subscriber.MatchView
	// GroupView is a group as its host, any member or any watcher sees it.
	GroupView = subscriber.GroupView
	// Standing is one member of a group.
	Standing = subscriber.Standing
	// Board is one of a group's matches.
	Board = subscriber.Board
)
