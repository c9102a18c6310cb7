package protocol

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

// The hub looks for its optional sinks at run time. Without these lines, a Peer whose
// method no longer fitted would still compile, and be sent nothing.
var (
	_ hub.AnnouncementSink = (*Peer)(nil)
	_ hub.LobbySink        = (*Peer)(nil)
	_ hub.PairingSink      = (*Peer)(nil)
	_ hub.ReactionSink     = (*Peer)(nil)
	_ hub.TopicSink        = (*Peer)(nil)
)

// stateHeads holds the start of a state message for each value of "you". Nothing
// else differs between followers, so they all share one encoding of the match.
var stateHeads = map[string]string{
	"":      `{"type":"state","match":`,
	"white": `{"type":"state","you":"white","match":`,
	"black": `{"type":"state","you":"black","match":`,
	"both":  `{"type":"state","you":"both","match":`,
}

// State implements hub.Sink.
func (p *Peer) State(state *hub.Snapshot, seats [2]bool) {
	m := &state.Value.Match
	you := encode.Seats(seats)
	out := outgoing{topic: stateTopic, id: m.ID, head: stateHeads[you], body: state.Encoded(encode.AppendMatch), tail: "}"}
	if m.Group != "" && you != "" {
		// Only players are told the group's code. Otherwise a link to watch one
		// match would let anyone into the class.
		out.body = out.body[:len(out.body)-len("}")]
		out.tail = `,"group":"` + m.Group + `"}}`
	}
	// A player who watches their own match from another tab is not helped.
	if you == "" && m.Status == match.Playing && m.Plays(p.player.ID) == [2]bool{} {
		out.tail = state.Annotation(encode.OutlookTail)
	}
	p.send(out)
}

// Watchers implements hub.Sink.
func (p *Peer) Watchers(matchID string, count int) {
	p.send(outgoing{topic: watchersTopic, body: encode.Message("watchers", wire.Watchers{Match: matchID, Count: count})})
}

// Group implements hub.Sink.
func (p *Peer) Group(group *hub.Shared[hub.GroupView]) {
	p.send(outgoing{topic: groupTopic, id: group.Value.ID, body: group.Encoded(encode.AppendGroup)})
}

// Seeking implements hub.Sink.
func (p *Peer) Seeking() { p.say("seeking", nil) }

// SeekingInLobby implements hub.LobbySink.
func (p *Peer) SeekingInLobby(seekID string) { p.say("seeking", wire.Seeking{ID: seekID}) }

// Paired implements hub.PairingSink.
func (p *Peer) Paired(matchID string) {
	p.address.CountRecord()
	p.say("paired", wire.Paired{Match: matchID})
}

// Cancelled implements hub.Sink.
func (p *Peer) Cancelled() { p.say("cancelled", nil) }

// Removed implements hub.Sink.
func (p *Peer) Removed(groupID string) { p.say("removed", wire.Removed{Group: groupID}) }

// Announcement implements hub.AnnouncementSink.
func (p *Peer) Announcement(text string) {
	p.send(outgoing{topic: announcementTopic, body: encode.Message("announcement", wire.Announcement{Text: text})})
}

// Drop implements hub.Sink.
func (p *Peer) Drop(cause hub.Cause) {
	switch cause {
	case hub.StoreLost:
		p.conn.Close(closeTryAgainLater, "This server has lost its store. Reconnect.")
	case hub.Outdated:
		p.conn.Close(closeServiceRestart, "A newer server is needed. Reconnect.")
	case hub.Broken:
		p.conn.Close(closeInternalError, "The server had a fault. Reconnect.")
	}
}
