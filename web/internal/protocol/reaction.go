package protocol

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/encode"
)

func (*Peer) react(session *hub.Session, m *message) error {
	m.require("say")
	matchID, say := m.text("match"), m.text("say")
	if m.err != nil {
		return m.err
	}
	return session.React(matchID, say)
}

// Reaction implements hub.ReactionSink. A client that is behind is kept only the
// latest from each side.
func (p *Peer) Reaction(reaction *hub.Shared[hub.Reaction]) {
	p.send(outgoing{topic: reactionTopic, id: reaction.Value.By.String(), body: reaction.Encoded(encode.AppendReaction)})
}
