package subscriber

import (
	"sync"

	"github.com/mutorere/mutorere/match"
)

// Sink takes what a session is sent. Its methods are called from several
// goroutines. They must not block, nor call the session.
type Sink interface {
	// State gives the match followed, and the seats that the session has in it. The
	// snapshot is only lent, so a sink copies what it keeps of it or of its encoding.
	State(state *Snapshot, seats [2]bool)
	Watchers(matchID string, count int)
	Reaction(reaction *Shared[Reaction])
	// Seeking says that a seek waits. Only a public seek has a lobbyID.
	Seeking(lobbyID string)
	// Paired names the match that has ended a seek. That match's state comes next.
	Paired(matchID string)
	Cancelled()
	Group(group *Shared[GroupView])
	Removed(groupID string)
	// Publish gives a view that replaces any earlier one of its topic.
	Publish(TopicView)
	Announcement(text string)
	// Drop asks for the connection to be closed. It may be called again.
	Drop(Cause)
}

// Cause says why a connection should be closed.
type Cause uint8

// The causes. After any of them, reconnecting is the cure.
const (
	// StoreLost means that this node cannot reach the store.
	StoreLost Cause = iota
	// Outdated means that a record needs a newer release than this node's.
	Outdated
	// Broken means a panic.
	Broken
)

// Shared is a value that many sinks are given, and none may change. It is safe
// for concurrent use.
type Shared[T any] struct {
	Value T

	once    sync.Once
	encoded []byte

	annotateOnce sync.Once
	annotation   string
}

// Encoded returns the value's encoding. Only the first caller's encode is run, so
// a value is encoded once however many sinks are given it.
func (s *Shared[T]) Encoded(encode func([]byte, *T) []byte) []byte {
	s.once.Do(func() { s.encoded = encode(s.encoded, &s.Value) })
	return s.encoded
}

// Reset empties a value that no sink still uses, and keeps the room for its encoding.
func (s *Shared[T]) Reset() { *s = Shared[T]{encoded: s.encoded[:0]} }

// Annotation is Encoded for an addition that only some sinks send, such as what
// spectators are told of a match. If none of them asks, it is never worked out.
func (s *Shared[T]) Annotation(annotate func(*T) string) string {
	s.annotateOnce.Do(func() { s.annotation = annotate(&s.Value) })
	return s.annotation
}

// Snapshot is a match at one moment.
type Snapshot = Shared[MatchView]

// MatchView is a match with its clocks run on to the moment of viewing, and
// the limits that its countdowns run to.
type MatchView struct {
	Match  match.Match
	Timing match.Timing
}
