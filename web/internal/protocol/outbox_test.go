package protocol

import (
	"strings"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

// slowConn is a connection whose network is behind until the test says otherwise.
type slowConn struct {
	Conn
	caughtUp bool
	sent     []string
}

func (c *slowConn) Send(_ string, body []byte, _ string) { c.sent = append(c.sent, string(body)) }
func (c *slowConn) Backlogged() bool                     { return !c.caughtUp }

func TestAStateThatWaitsOutlivesItsSnapshot(t *testing.T) {
	state, conn := playingSnapshot(t), &slowConn{}
	seats := [2]bool{rules.White: true}
	slow := &Peer{conn: conn}
	slow.State(state, seats)

	another := state.Value
	another.Match.ID = "p7h2w9c4zd"
	state.Reset()
	state.Value = another
	stranger := &slowConn{caughtUp: true}
	(&Peer{conn: stranger}).State(state, seats)

	conn.caughtUp = true
	slow.Writable()
	for id, sent := range map[string][]string{"k3f9x2m7qa": conn.sent, "p7h2w9c4zd": stranger.sent} {
		if len(sent) != 1 || !strings.HasPrefix(sent[0], `{"id":"`+id+`"`) {
			t.Errorf("the player of %s was sent %s", id, sent)
		}
	}
}
