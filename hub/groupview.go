package hub

import (
	"reflect"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// broadcastEvery bounds the rate of a group's updates.
const broadcastEvery match.Millis = 750

// groupViews holds the latest views, for members and for the host.
type groupViews struct {
	member, host *Shared[GroupView]
	// of and readAt say what the last broadcast, at sentAt, was made from.
	of             *record.Group
	readAt, sentAt match.Millis
}

func (h *groupHub) attach(f *groupFollower) {
	s := f.session
	s.out.Lock()
	old, closed := s.group, s.closed
	if !closed {
		s.group = f
	}
	s.out.Unlock()
	if closed {
		return
	}
	if old != nil {
		h.service.releaseGroup(old)
	}
	h.followers[f] = struct{}{}
	h.show(f, true)
}

// show sends the follower's view if it is news, or made afresh as an answer.
func (h *groupHub) show(f *groupFollower, answer bool) {
	s := f.session
	host := s.player.ID == h.value.Host
	view := &h.views.member
	if host {
		view = &h.views.host
	}
	if answer {
		h.rebuild(view, host)
	}
	s.out.Lock()
	defer s.out.Unlock()
	switch {
	case s.group != f:
	case !host && h.value.Member(s.player.ID) == nil:
		s.group = nil
		delete(h.followers, f)
		s.sink.Removed(h.value.ID)
	case answer || f.shown != *view:
		f.shown = *view
		s.sink.Group(*view)
	}
}

// rebuild keeps the old view if nothing in it has changed, so that it is not sent again.
func (h *groupHub) rebuild(view **Shared[GroupView], host bool) {
	g := h.value
	next := GroupView{
		Host: host, ID: g.ID, Status: string(g.Status), Rules: g.Rules, Clock: g.Clock,
		Locked: g.Locked, HideStandings: g.HideStandings,
	}
	if g.HideStandings {
		next.Members = h.standings(g.Members, host)
	} else {
		next.Members = h.standings(g.Standings(), host)
	}
	for _, r := range h.running {
		if host {
			next.Boards = append(next.Boards, Board{ID: r.ID, Game: r.Game, Names: [2]string{r.Seats[0].Player.Name, r.Seats[1].Player.Name}})
		}
	}
	if *view == nil || !reflect.DeepEqual((*view).Value, next) {
		*view = &Shared[GroupView]{Value: next}
	}
}

func (h *groupHub) standings(members []group.Member, host bool) []Standing {
	standings := make([]Standing, len(members))
	for i, m := range members {
		s := Standing{Player: m.Player, Playing: h.playing(m.Player.ID)}
		if host || !h.value.HideStandings {
			s.Wins, s.Draws, s.Losses = m.Wins, m.Draws, m.Losses
		}
		s.Seeking = host && !s.Playing && slices.ContainsFunc(h.seeking, func(q queued) bool { return q.Player.ID == m.Player.ID })
		standings[i] = s
	}
	return standings
}

func (h *groupHub) broadcastDue() match.Millis {
	if !h.exists() || len(h.followers) == 0 || h.views.of == h.value && h.views.readAt == h.readAt {
		return 0
	}
	return h.views.sentAt + broadcastEvery
}

func (h *groupHub) broadcast() {
	now := h.service.link.Now()
	if due := h.broadcastDue(); due == 0 || now < due {
		return
	}
	v := &h.views
	v.of, v.readAt, v.sentAt = h.value, h.readAt, now
	h.rebuild(&v.member, false)
	h.rebuild(&v.host, true)
	for f := range h.followers {
		h.show(f, false)
	}
}
