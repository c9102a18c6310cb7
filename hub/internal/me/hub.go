package me

import (
	"slices"
	"time"

	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/replica"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/subscriber"
	"github.com/mutorere/mutorere/match"
)

// retryIn is how soon a hub tries again when the store did not answer.
const retryIn = 500 * time.Millisecond

type matchReplica = replica.Replica[*record.Match]

// Hub tells one player's sockets on this node of the player's matches. It is an
// actor: only its own turns use it, so it has no lock.
type Hub struct {
	hubs   *Hubs
	key    string
	player string

	// matches has a replica of each match that the player is told of.
	matches []*matchReplica
	// listCurrent is false while the player may have a match or a group that the hub lacks.
	listCurrent bool
	// groups is what is shown of the groups that the index listed under groupKeys.
	groups    []subscriber.MyGroup
	groupKeys []string

	subscriptions []subscription
	// ignored is the key of the match that every subscription excepts, if there is one.
	// The hub takes no notices of it, so its moves cost the hub nothing.
	ignored string
	// view is what the subscriptions were last given.
	view *subscriber.MeView
}

func (hs *Hubs) newHub(key string) *Hub {
	return &Hub{hubs: hs, key: key, player: record.ID(key), view: &subscriber.MeView{}}
}

// BeginTurn implements actor.Actor. The ignored match may have changed since the last turn.
func (h *Hub) BeginTurn() {
	if r := h.replicaOf(h.ignored); r != nil {
		r.Invalidate()
	}
}

// Invalidate implements actor.Actor.
func (h *Hub) Invalidate() {
	h.listCurrent = false
	for _, r := range h.matches {
		r.Invalidate()
	}
}

// Notice implements replica.Hub. It takes the signal that one of the player's lists has changed.
// One that names a new match spares the hub the reading of them all.
func (h *Hub) Notice(n store.Notice) {
	if n.Payload == "" || len(h.matches) >= maxUnlisted {
		h.listCurrent = false
		return
	}
	h.follow(n.Payload)
}

func (h *Hub) matchChanged(n store.Notice) {
	if r := h.replicaOf(n.Key); r != nil {
		r.Notice(n)
	}
}

// EndTurn implements actor.Actor.
func (h *Hub) EndTurn() (actor.Rest, error) {
	if len(h.subscriptions) == 0 {
		return actor.Rest{}, nil
	}
	if err := h.Upkeep(); err != nil {
		return actor.Rest{Stay: true, WakeIn: retryIn}, err
	}
	return actor.Rest{Stay: true}, nil
}

// Retire implements actor.Actor.
func (h *Hub) Retire() {
	h.keepOnly(func(*matchReplica) bool { return false })
}

// Crash implements actor.Actor. The sockets reconnect, and subscribe to a new hub.
func (h *Hub) Crash() {
	for _, sub := range h.subscriptions {
		sub.Subscriber.Drop(subscriber.Broken)
	}
}

// Upkeep implements replica.Hub. It catches up with the store, and sends the view
// to each subscription for which it has news.
func (h *Hub) Upkeep() error {
	if err := h.load(); err != nil {
		return err
	}
	link := h.hubs.config.Link
	moment := link.Moment()
	matches := summariseAll(h.matches, h.player, match.Env{Now: moment.Now, ServiceUpSince: moment.ServiceUpSince, Gap: moment.Gap})
	unseen := unseenResults(h.matches, h.player)
	before := h.view
	h.view = &subscriber.MeView{Matches: matches, Unseen: unseen, Groups: h.groups, Now: link.Now}
	for _, sub := range h.subscriptions {
		if sub.hasNews(before, h.view) {
			sub.Update(h.view)
		}
	}
	return nil
}

// attach answers a new subscription. It reads the store afresh, because a notice
// of something that the player has just done on another node may be on its way.
func (h *Hub) attach(sub subscription) error {
	h.Invalidate()
	return h.answer(sub)
}

// answer sends the view to a subscription that the hub does not have, and keeps it.
func (h *Hub) answer(sub subscription) error {
	if err := h.Upkeep(); err != nil {
		return err
	}
	active := sub.Answer(h.view)
	if active {
		h.subscriptions = append(h.subscriptions, sub)
		h.reviewIgnored()
	}
	return nil
}

func (h *Hub) detach(sub *subscriber.Subscription) {
	h.subscriptions = slices.DeleteFunc(h.subscriptions, func(other subscription) bool { return other.Subscription == sub })
	h.reviewIgnored()
}
