package link

import (
	"fmt"
	"time"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	// silentAfter allows for a node's beat and this node's reading of it each
	// being a whole interval old, and as much again.
	silentAfter match.Millis = 1500
	deadAfter   match.Millis = 4000
	// mendTime is how long other nodes get to write back what the store lost.
	mendTime match.Millis = 2000
	// remember is how long a node that vanished from the register is kept in mind.
	remember match.Millis = 60_000
)

// Span is a stretch of the store's time. It is empty unless From is before To.
type Span struct {
	From, To match.Millis
}

type peer struct {
	at match.Millis
	// gap is the latest break in the node's beats.
	gap        Span
	ended      bool
	registered bool
}

// view is the register as of this node's last beat. It is never changed.
type view struct {
	at match.Millis
	// steadySince is when this node's run of unbroken beats began.
	steadySince match.Millis
	lostAt      match.Millis
	full        bool
	peers       map[string]peer
}

// beat carries the node's previous beat, so that readers see a gap in the very
// beat that ends it, and its last gap before that.
func (v *view) beat(self string) []byte {
	p := v.peers[self]
	return fmt.Appendf(nil, "%d %d %d", p.at, p.gap.From, p.gap.To)
}

func readPeer(n store.Node) peer {
	p := peer{at: match.Millis(n.At), ended: n.Ended, registered: true}
	var previous match.Millis
	_, _ = fmt.Sscan(string(n.Beat), &previous, &p.gap.From, &p.gap.To) // unread fields mean no gap
	if previous != 0 && p.at-previous > silentAfter {
		p.gap = Span{previous, p.at}
	}
	return p
}

// next also reports whether the beat ended a gap of this node's own.
func (v *view) next(self string, reply store.Reply) (*view, bool) {
	next := *v
	next.at, next.full, next.peers = match.Millis(reply.Now), reply.Full, map[string]peer{}
	for id, p := range v.peers {
		if p.registered = false; next.at-p.at < remember {
			next.peers[id] = p
		}
	}
	for id, n := range reply.Nodes {
		// A store that went backwards does not make a node older.
		if p := readPeer(n); id == self || p.at >= next.peers[id].at {
			next.peers[id] = p
		}
	}
	gap := next.peers[self].gap.To == next.at
	if gap || v.at == 0 {
		next.steadySince = next.at
	}
	return &next, gap
}

func (v *view) afterLoss(now match.Millis) *view {
	next := *v
	next.lostAt, next.steadySince = now, now
	return &next
}

// Heard returns the last time that a node is known to have been running. Here
// and below, since is a time at which the caller knows that it was.
func (l *Link) Heard(node string, since match.Millis) match.Millis {
	return max(l.view.Load().peers[node].at, since)
}

// Outage returns a node's latest outage, which ends at now if it is silent still.
func (l *Link) Outage(node string, since, now match.Millis) Span {
	p := l.view.Load().peers[node]
	switch heard := max(p.at, since); {
	case !p.ended && now-heard <= silentAfter:
		return p.gap
	case heard-p.gap.To <= silentAfter:
		// It had no time to credit its last gap. A store that thaws even runs the
		// beat of a node that has died meanwhile.
		return Span{p.gap.From, now}
	default:
		return Span{heard, now}
	}
}

// Dead reports whether a node has been silent for seconds in which this one's
// own beats were unbroken, so that an outage of the store kills nobody.
func (l *Link) Dead(node string, since match.Millis) bool {
	v := l.view.Load()
	p := v.peers[node]
	return node != l.Node && (p.ended || v.at-max(p.at, since, v.steadySince) > deadAfter)
}

// DeadNodes lists the dead nodes that are still in the register.
func (l *Link) DeadNodes() []string {
	var dead []string
	for id, p := range l.view.Load().peers {
		if p.registered && l.Dead(id, 0) {
			dead = append(dead, id)
		}
	}
	return dead
}

// SteadySince is when this node's unbroken contact with the store began.
func (l *Link) SteadySince() match.Millis { return l.view.Load().steadySince }

// Full reports whether the store is out of memory.
func (l *Link) Full() bool { return l.view.Load().full }

// LostAt is when the store was last found to have lost data, or 0.
func (l *Link) LostAt() match.Millis { return l.view.Load().lostAt }

// AwaitWriteBacks waits, if the store has only just lost data, for other nodes to
// write back what they hold. It reports whether it waited.
func (l *Link) AwaitWriteBacks() bool {
	wait := min(l.view.Load().lostAt+mendTime-l.Now(), mendTime)
	return wait > 0 && l.Sleep(time.Duration(wait)*time.Millisecond)
}
