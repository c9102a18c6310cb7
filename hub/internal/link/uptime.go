package link

import "github.com/mutorere/mutorere/match"

// ServiceUpSince returns the time from which some node has always been in touch with
// the store. Nodes hand it on in their heartbeats, so a rolling deploy leaves it as it
// was. It starts afresh after the store, or every node, has been down.
//
// It errs on the late side. A node that has just started, or is just back, takes up to
// a second to hear from the others. One that is out of touch gives the present time.
func (l *Link) ServiceUpSince() match.Millis {
	s, now := l.snapshot.Load(), l.Now()
	if now-s.takenAt > outageAfter+l.health.slack() {
		return now
	}
	return s.serviceUpSince
}

// inheritUptime takes the word of each node that has been running at the same time as
// this one. Between the two of them the service has had no break.
func (s *snapshot) inheritUptime() {
	for _, status := range s.nodes {
		overlaps := status.lastHeartbeat > s.steadySince
		// A heartbeat that ends an outage was written before its node knew of that.
		informed := status.serviceUpSince != 0 && status.lastOutage.To != status.lastHeartbeat
		if overlaps && informed {
			s.serviceUpSince = min(s.serviceUpSince, status.serviceUpSince)
		}
	}
}
