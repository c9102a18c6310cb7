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
		r.Match, _ = r.Apply(presence, *env) // never refused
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
	due, _ := r.Due(match.Env{Timing: s.timing, Now: now})
	return due
}

// env gives a match the store's time, and the outage that bears on it: that of
// the side to move, or failing that of everyone who keeps the match running.
func (s *Service) env(r *record.Match) match.Env {
	env := match.Env{Timing: s.timing, Now: s.link.Now()}
	turn := r.Game.Turn()
	whose := [2]bool{true, true}
	if r.Seats[turn].Connected {
		whose[turn.Other()] = false
	}
	outage, nodes := link.Span{To: env.Now}, 0
	for _, p := range r.Nodes {
		if !slices.ContainsFunc([]int{0, 1}, func(side int) bool { return p.Seats[side] && whose[side] && r.Seats[side].Connected }) {
			continue
		}
		// A player with sockets on several nodes is out only while all of them are.
		span := s.link.Outage(p.Node, p.Since, env.Now)
		outage, nodes = link.Span{From: max(outage.From, span.From), To: min(outage.To, span.To)}, nodes+1
		if p.Seats[turn] && p.Node != s.link.Node {
			env.Lag, env.Unheard = remoteLag, max(env.Unheard, env.Now-s.link.Heard(p.Node, p.Since))
		}
	}
	if nodes > 0 {
		env.OutageFrom, env.OutageTo = outage.From, outage.To
	}
	return env
}

// anySilent reports whether a node that holds some of the match has stopped beating.
func (s *Service) anySilent(r *record.Match, now match.Millis) bool {
	return slices.ContainsFunc(r.Nodes, func(p record.Presence) bool {
		return s.link.Outage(p.Node, p.Since, now).To == now
	})
}
