package subscriber

import "github.com/mutorere/mutorere/rules"

// Reaction is what one side of a match has said.
type Reaction struct {
	MatchID string
	By      rules.Side
	Say     string
}

// ReactionSink is a Sink that is also told of reactions in the match followed.
type ReactionSink interface {
	Reaction(reaction *Shared[Reaction])
}

// Hear sends a reaction, if the sink takes them.
func (f *Follower) Hear(reaction *Shared[Reaction]) {
	s := f.Subscriber
	s.mu.Lock()
	defer s.mu.Unlock()
	if sink, ok := s.sink.(ReactionSink); ok && s.match == f {
		sink.Reaction(reaction)
	}
}
