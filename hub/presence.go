package hub

import (
	"slices"
	"time"

	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

const (
	// awaitPaired is how long a paired player has to reach the match before
	// the seat shows as disconnected.
	awaitPaired match.Millis = 3000
	// remoteLag stands for the lag of a player on another node. That node
	// knows the real figure, and so ordinarily calls the flag first.
	remoteLag   match.Millis = 1000
	hour                     = match.Millis(time.Hour / time.Millisecond)
	keepAborted              = hour
)

// here is what this node holds of the match now.
func (h *matchHub) here(r *record.Match) (seats [2]bool) {
	seats = r.Plays(h.joining)
	for _, f := range h.players {
		plays := r.Plays(f.session.player.ID)
		seats = [2]bool{seats[0] || plays[0], seats[1] || plays[1]}
	}
	return seats
}

// unreconciled reports whether reconcile would change the stored record.
func (h *matchHub) unreconciled() bool {
	next, env := *h.value, h.env()
	h.reconcile(&next, &env)
	return !next.Equal(h.value)
}

// reconcile brings a record up to date with this node's sockets and with the
// deaths of other nodes.
func (h *matchHub) reconcile(r *record.Match, env *match.Env) {
	s := h.service
	presence := match.Command{Verb: match.Presence, Excused: h.excused}
	mine := record.Presence{Node: s.link.Node, Since: env.Now, Seats: h.here(r), Watchers: h.watchersToStore(env.Now)}
	var room [4]record.Presence
	nodes := room[:0]
	for _, p := range r.Nodes {
		switch {
		case p.Node == mine.Node:
			mine.Since = p.Since
		case s.link.Dead(p.Node, p.Since):
			presence.Excused = either(presence.Excused, p.Seats)
		default:
			nodes = append(nodes, p)
		}
	}
	if mine.Seats != [2]bool{} || mine.Watchers > 0 {
		// Sorted, so that nodes do not take turns to reorder the list.
		at := slices.IndexFunc(nodes, func(p record.Presence) bool { return p.Node > mine.Node })
		if at < 0 {
			at = len(nodes)
		}
		nodes = slices.Insert(nodes, at, mine)
	}
	if !slices.Equal(nodes, r.Nodes) {
		r.Nodes = slices.Clone(nodes)
	}
	for _, p := range nodes {
		presence.Connected = either(presence.Connected, p.Seats)
	}
	changed := false
	for side, seat := range r.Seats {
		if r.Awaited[side] && !presence.Connected[side] {
			presence.Excused[side] = true // its socket was there a moment ago
		}
		r.Awaited[side] = r.Awaited[side] && !presence.Connected[side] && env.Now < r.CreatedAt+awaitPaired
		presence.Connected[side] = presence.Connected[side] || r.Awaited[side]
		changed = changed || seat.Connected != (presence.Connected[side] && !seat.Left)
	}
	if changed {
		_ = advance(r, &presence, env) // never refused
	}
	if r.Match != h.value.Match || r.Awaited != h.value.Awaited || r.DueAt <= env.Now {
		if h.value.Status != match.Over {
			r.DueAt = s.dueAt(r, env.Now)
		}
	}
}

func either(a, b [2]bool) [2]bool { return [2]bool{a[0] || b[0], a[1] || b[1]} }

// dueAt is when the match next needs a look if no hub follows it.
func (s *Service) dueAt(r *record.Match, now match.Millis) match.Millis {
	keep := millis(s.config.KeepMatches)
	switch {
	case r.Result.Reason == match.Aborted:
		return r.EndedAt + min(keep, keepAborted)
	case r.Status == match.Over:
		return r.EndedAt + keep
	case r.Awaited != [2]bool{}:
		return r.CreatedAt + awaitPaired
	case r.Status == match.Playing && !r.Paused():
		// Its players' hubs keep its time, and their nodes are watched. This is
		// only a net, and coarse so that a move does not have to shift it.
		return r.At - r.At%hour + 25*hour
	}
	return nextTick(r, &match.Env{Timing: s.timing, Now: now, UpSince: s.link.SteadySince()})
}

// env gives a match the store's time, and the outages of its players. Time
// stands still for both, since a move made during an outage is stored, and
// seen by the opponent, only at its end.
func (s *Service) env(r *record.Match) match.Env {
	env := match.Env{Timing: s.timing, Now: s.link.Now(), UpSince: s.link.SteadySince()}
	for side := range r.Seats {
		if out := s.outage(r, side, env.Now); out.From < out.To && out.To > r.At {
			env.OutageFrom, env.OutageTo = earliest(env.OutageFrom, out.From), max(env.OutageTo, out.To)
		}
	}
	for _, p := range r.Nodes {
		if p.Seats[r.Game.Turn()] && p.Node != s.link.Node {
			env.Lag, env.Unheard = remoteLag, max(env.Unheard, env.Now-s.link.Heard(p.Node, p.Since))
		}
	}
	return env
}

// outage returns the latest span in which all of a seat's nodes were out.
func (s *Service) outage(r *record.Match, side int, now match.Millis) (all link.Span) {
	first := true
	for _, p := range r.Nodes {
		if !p.Seats[side] || !r.Seats[side].Connected {
			continue
		}
		one := s.link.Outage(p.Node, p.Since, now)
		if first {
			all, first = one, false
		}
		all = link.Span{From: max(all.From, one.From), To: min(all.To, one.To)}
	}
	return all
}

// anySilent reports whether a node that holds some of the match has stopped beating.
func (s *Service) anySilent(r *record.Match, now match.Millis) bool {
	return slices.ContainsFunc(r.Nodes, func(p record.Presence) bool {
		return s.link.Outage(p.Node, p.Since, now).To == now
	})
}
