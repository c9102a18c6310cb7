package grouphub

import (
	"reflect"

	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// broadcastEvery bounds the rate of a group's updates.
const broadcastEvery match.Millis = 750

// viewer says whose view of a group is meant.
type viewer uint8

const (
	asMember viewer = iota
	asHost
	viewerCount
)

// views holds what the followers were last sent.
type views struct {
	latest [viewerCount]*subscriber.Shared[subscriber.GroupView]
	// The last broadcast, at sentAt, was made from this group and from the
	// matches as they were at readAt.
	group          *record.Group
	readAt, sentAt match.Millis
}

func (h *Hub) viewerOf(f *subscriber.GroupFollower) viewer {
	if f.PlayerID() == h.replica.Value().Host {
		return asHost
	}
	return asMember
}

// attach makes this the group that the subscriber follows, and sends its first view.
func (h *Hub) attach(f *subscriber.GroupFollower) {
	replaced, ok := f.Activate()
	if !ok {
		return
	}
	if replaced != nil {
		h.hubs.Release(replaced)
	}
	h.followers[f] = struct{}{}
	h.answer(f)
}

// answer sends one follower the group as it is now.
func (h *Hub) answer(f *subscriber.GroupFollower) {
	if h.wasRemoved(f) {
		h.dismiss(f)
		return
	}
	v := h.viewerOf(f)
	h.rebuildView(v)
	f.Answer(h.views.latest[v])
}

func (h *Hub) wasRemoved(f *subscriber.GroupFollower) bool {
	return h.viewerOf(f) == asMember && h.replica.Value().Member(f.PlayerID()) == nil
}

func (h *Hub) dismiss(f *subscriber.GroupFollower) {
	delete(h.followers, f)
	f.Removed()
}

// nextBroadcastAt returns when the followers may be sent what has changed, or
// millis.Never if nothing has.
func (h *Hub) nextBroadcastAt() match.Millis {
	if !h.replica.Exists() || len(h.followers) == 0 {
		return millis.Never
	}
	if h.views.group == h.replica.Value() && h.views.readAt == h.readAt {
		return millis.Never
	}
	return h.views.sentAt + broadcastEvery
}

func (h *Hub) broadcast() {
	now := h.now()
	if !millis.Reached(h.nextBroadcastAt(), now) {
		return
	}
	h.views.group = h.replica.Value()
	h.views.readAt, h.views.sentAt = h.readAt, now
	h.rebuildView(asMember)
	h.rebuildView(asHost)
	for f := range h.followers {
		if h.wasRemoved(f) {
			h.dismiss(f)
		} else {
			f.Update(h.views.latest[h.viewerOf(f)])
		}
	}
}

// rebuildView keeps the old view if nothing in it has changed, so that it is not sent again.
func (h *Hub) rebuildView(v viewer) {
	g := h.replica.Value()
	view := subscriber.GroupView{
		Host: v == asHost, ID: g.ID, Status: string(g.Status), Rules: g.Rules, Clock: g.Clock,
		Locked: g.Locked, HideStandings: g.HideStandings,
	}
	if g.HideStandings {
		view.Members = h.standings(g.Members, v)
	} else {
		view.Members = h.standings(g.Standings(), v)
	}
	if v == asHost {
		view.Boards = h.boards()
	}
	if old := h.views.latest[v]; old == nil || !reflect.DeepEqual(old.Value, view) {
		h.views.latest[v] = &subscriber.Shared[subscriber.GroupView]{Value: view}
	}
}

func (h *Hub) boards() []subscriber.Board {
	var boards []subscriber.Board
	for _, r := range h.running {
		names := [2]string{r.Seats[rules.White].Player.Name, r.Seats[rules.Black].Player.Name}
		boards = append(boards, subscriber.Board{ID: r.ID, Game: r.Game, Names: names})
	}
	return boards
}

func (h *Hub) standings(members []group.Member, v viewer) []subscriber.Standing {
	showResults := v == asHost || !h.replica.Value().HideStandings
	standings := make([]subscriber.Standing, len(members))
	for i, member := range members {
		s := subscriber.Standing{Player: member.Player, Playing: h.isPlaying(member.Player.ID)}
		if showResults {
			s.Wins, s.Draws, s.Losses = member.Wins, member.Draws, member.Losses
		}
		s.Seeking = v == asHost && !s.Playing && h.isSeeking(member.Player.ID)
		standings[i] = s
	}
	return standings
}
