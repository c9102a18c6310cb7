package link

import (
	"fmt"

	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	// outageAfter is how old a node's latest known heartbeat may be before the node
	// is in an outage. It is three heartbeat intervals: the heartbeat can be one
	// interval old when it is read, the reading can be one old, and one is spare.
	outageAfter match.Millis = 1500
	// deadAfter is how long a node may be silent before its work is taken over.
	deadAfter match.Millis = 4000
	// rememberFor is how long after its last heartbeat a node is still known,
	// although the register no longer lists it.
	rememberFor match.Millis = 60_000
)

// Span is a stretch of the store's time. It is empty unless From is before To.
type Span struct {
	From, To match.Millis
}

// nodeStatus is what the register has told of one node, which may be this one.
type nodeStatus struct {
	lastHeartbeat match.Millis
	// lastOutage is the latest long break between two of the node's heartbeats.
	lastOutage Span
	// ended is set when the store knows for certain that the process is gone.
	ended bool
	// listed is set when the node is in the latest reading of the register, and
	// clear when it is only remembered from an earlier one.
	listed        bool
	newestFeature Feature
	// online counts the node's sockets.
	online int
	// serviceUpSince is what the node says of the whole service, or 0. See uptime.go.
	serviceUpSince match.Millis
}

// snapshot is what this node knew of the store and of all nodes at its latest
// heartbeat. A published snapshot never changes, so any goroutine may read it.
type snapshot struct {
	// takenAt is the time of that heartbeat, or 0 before the first.
	takenAt match.Millis
	// steadySince is when this node's run of unbroken heartbeats began.
	steadySince match.Millis
	// serviceUpSince is the same for the service, in which any node will do.
	serviceUpSince match.Millis
	// lostAt is when the store was last found to have lost data, or 0.
	lostAt    match.Millis
	storeFull bool
	nodes     map[string]nodeStatus
	// sharedFeature is the newest feature that every living node has.
	sharedFeature Feature
}

// heartbeat returns the text of this node's next heartbeat: the time of its
// previous one, the start and the end of its latest outage, its newest feature, and
// the number of its sockets. Last comes the time since which the service has been up.
// The first field lets a reader see an outage in the very heartbeat that ends it.
// Every release ignores whatever follows the fields that it knows.
func (l *Link) heartbeat() []byte {
	s := l.snapshot.Load()
	self := s.nodes[l.Node]
	return fmt.Appendf(nil, "%d %d %d %d %d %d",
		self.lastHeartbeat, self.lastOutage.From, self.lastOutage.To, newestFeature, l.online.Load(), s.serviceUpSince)
}

// parseStatus reads a node's entry in the register.
func parseStatus(entry store.Node) nodeStatus {
	status := nodeStatus{lastHeartbeat: match.Millis(entry.At), ended: entry.Ended, newestFeature: noFeatures}
	var previous match.Millis
	// A field that cannot be read stays zero, which means no outage and no feature.
	_, _ = fmt.Sscan(string(entry.Beat),
		&previous, &status.lastOutage.From, &status.lastOutage.To, &status.newestFeature, &status.online, &status.serviceUpSince)
	if previous != 0 && status.lastHeartbeat-previous > outageAfter {
		status.lastOutage = Span{From: previous, To: status.lastHeartbeat}
	}
	return status
}

// updateSnapshot takes in the reply to a heartbeat, and reports whether the node
// must go over its records again. It must when that heartbeat ended an outage of
// its own, or shows that an older node has joined. Only the committer calls it.
func (l *Link) updateSnapshot(reply store.Reply) (needsResync bool) {
	previous := l.snapshot.Load()
	next := &snapshot{
		takenAt:        match.Millis(reply.Now),
		steadySince:    previous.steadySince,
		serviceUpSince: previous.serviceUpSince,
		lostAt:         previous.lostAt,
		storeFull:      reply.Full,
		nodes:          map[string]nodeStatus{},
	}
	for id, status := range previous.nodes {
		if next.takenAt-status.lastHeartbeat < rememberFor {
			status.listed = false
			next.nodes[id] = status
		}
	}
	for id, entry := range reply.Nodes {
		status := parseStatus(entry)
		// A store that went backwards must not make another node seem silent for longer.
		remembered := next.nodes[id]
		if id != l.Node && status.lastHeartbeat < remembered.lastHeartbeat {
			status = remembered
		}
		status.listed = true
		next.nodes[id] = status
	}

	outageEnded := next.nodes[l.Node].lastOutage.To == next.takenAt
	firstHeartbeat := previous.takenAt == 0
	if outageEnded || firstHeartbeat {
		next.steadySince = next.takenAt
		next.serviceUpSince = next.takenAt
	}
	next.inheritUptime()
	next.sharedFeature = next.newestSharedFeature()
	l.snapshot.Store(next)
	olderNodeJoined := next.sharedFeature < previous.sharedFeature
	return outageEnded || olderNodeJoined
}

// Heard returns the latest time at which a node is known to have been running.
// The caller passes as since a time at which it knows that the node was running,
// because a node that has only just started is not yet in this node's snapshot.
func (l *Link) Heard(node string, since match.Millis) match.Millis {
	status := l.snapshot.Load().nodes[node]
	return max(status.lastHeartbeat, since)
}

// Outage returns a node's latest outage, which ends at now if the node is still
// silent. The argument since is as for Heard.
func (l *Link) Outage(node string, since, now match.Millis) Span {
	status := l.snapshot.Load().nodes[node]
	heard := max(status.lastHeartbeat, since)
	running := !status.ended && now-heard <= outageAfter
	if running {
		return status.lastOutage
	}
	// A node that fell silent again just after an outage had no time to give that
	// outage back to its players, so the two count as one. It may not even have come
	// back: a store that was frozen still runs the heartbeat of a node that has died.
	barelyCameBack := heard-status.lastOutage.To <= outageAfter
	if barelyCameBack {
		return Span{From: status.lastOutage.From, To: now}
	}
	return Span{From: heard, To: now}
}

// Dead reports whether another node has ended, or has been silent for seconds.
// Silence counts only while this node's own heartbeats were unbroken, so that an
// outage of the store kills nobody. The argument since is as for Heard.
func (l *Link) Dead(node string, since match.Millis) bool {
	return node != l.Node && l.snapshot.Load().dead(node, since)
}

func (s *snapshot) dead(node string, since match.Millis) bool {
	status := s.nodes[node]
	silentSince := max(status.lastHeartbeat, since, s.steadySince)
	return status.ended || s.takenAt-silentSince > deadAfter
}

// DeadNodes lists the dead nodes that are still in the register.
func (l *Link) DeadNodes() []string {
	var dead []string
	for id, status := range l.snapshot.Load().nodes {
		if status.listed && l.Dead(id, 0) {
			dead = append(dead, id)
		}
	}
	return dead
}

// SteadySince returns when this node's unbroken contact with the store began.
func (l *Link) SteadySince() match.Millis { return l.snapshot.Load().steadySince }

// Full reports whether the store was out of memory at the latest heartbeat.
func (l *Link) Full() bool { return l.snapshot.Load().storeFull }
