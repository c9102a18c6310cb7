package socket

import (
	"github.com/coder/websocket"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

const broken = "The server had a fault. Reconnect."

func (c *socket) send(m outgoing) {
	if !c.out.send(m) {
		c.close(websocket.StatusPolicyViolation, "The client asks but does not read its answers.")
	}
}

func (c *socket) say(kind string, fields any) { c.send(outgoing{body: encode.Message(kind, fields)}) }

// State implements hub.Sink, as do the methods below.
func (c *socket) State(state *hub.Snapshot, seats [2]bool) {
	m := &state.Value.Match
	out := outgoing{topic: stateTopic, about: m.ID, head: stateHead(seats), body: state.Encoded(encode.AppendMatch), tail: "}"}
	// Only its players learn the group's code, or a link to watch would open the class.
	if m.Group != "" && seats != [2]bool{} {
		out.body, out.tail = out.body[:len(out.body)-len("}")], `,"group":"`+m.Group+`"}}`
	}
	c.send(out)
}

// stateHead lets all who follow a match share one encoding of it.
func stateHead(seats [2]bool) string {
	switch {
	case seats[rules.White] && seats[rules.Black]:
		return `{"type":"state","you":"both","match":`
	case seats[rules.White]:
		return `{"type":"state","you":"white","match":`
	case seats[rules.Black]:
		return `{"type":"state","you":"black","match":`
	}
	return `{"type":"state","match":`
}

func (c *socket) Watchers(matchID string, count int) {
	c.send(outgoing{topic: watchersTopic, body: encode.Message("watchers", wire.Watchers{Match: matchID, Count: count})})
}

func (c *socket) Group(group *hub.Shared[hub.GroupView]) {
	c.send(outgoing{topic: groupTopic, about: group.Value.ID, body: group.Encoded(encode.AppendGroup)})
}

func (c *socket) Seeking()   { c.say("seeking", nil) }
func (c *socket) Cancelled() { c.say("cancelled", nil) }

func (c *socket) Removed(groupID string) { c.say("removed", wire.Removed{Group: groupID}) }

func (c *socket) Drop(cause hub.Cause) {
	switch cause {
	case hub.StoreLost:
		c.close(websocket.StatusTryAgainLater, "This server has lost its store. Reconnect.")
	case hub.Outdated:
		c.close(websocket.StatusServiceRestart, "A newer server is needed. Reconnect.")
	case hub.Broken:
		c.close(websocket.StatusInternalError, broken)
	}
}
