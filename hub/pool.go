package hub

import (
	"math/rand/v2"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

const (
	// queuePage is how many tickets are paired at a time: more than a whole group.
	queuePage = 256
	// retryAfter is the wait after a failed read, or for a silent node's ticket.
	retryAfter match.Millis = 500
)

// pool pairs the strangers who asked for one kind of game, oldest first. A node
// stores a ticket before it looks at the queue, so of two that arrive together
// at least one sees the other. Both may pair them, and one swap wins.
type pool struct {
	service *Service
	name    string
	again   bool
}

func newPool(s *Service, name string) *pool { return &pool{service: s, name: name} }

// matchmake has a ticket's queue looked at.
func (s *Service) matchmake(t *record.Ticket) {
	if t.Group != "" {
		s.groups.post(record.GroupPrefix+t.Group, (*groupHub).review)
	} else {
		s.pools.post(t.Pool(), nil)
	}
}

func (*pool) begin(bool)          {}
func (*pool) notice(store.Notice) {}
func (*pool) retire()             {}
func (*pool) dismiss(Cause)       {}

func (p *pool) rest() (wake match.Millis, stay bool) {
	return p.service.link.Now() + retryAfter, p.again
}

func (p *pool) upkeep() error {
	s := p.service
	for {
		q, err := s.readQueue(p.name)
		if p.again = err != nil || q.silent; err != nil || len(q.tickets) < 2 {
			return err
		}
		var ops []*store.Op
		for rest := q.tickets; len(rest) >= 2; rest = rest[2:] {
			white := rand.IntN(2)
			pair := [2]queued{rest[white], rest[1-white]}
			setup := match.Setup{ID: code.New(code.Match), Kind: match.Public, Clock: pair[0].Clock}
			setup.Players = [2]match.Player{pair[0].Player, pair[1].Player}
			op := &store.Op{}
			if err := s.addPairing(op, setup, pair[0].Rules, pair); err != nil {
				return err
			}
			ops = append(ops, op)
		}
		if err := s.link.Do(ops...); err != nil {
			return err
		}
		for _, op := range ops {
			if !op.Conflict {
				s.metrics.started.WithLabelValues(string(match.Public)).Inc()
				s.tellOwnHubs(op)
			}
		}
	}
}

// queued is a waiting ticket as it was read.
type queued struct {
	*record.Ticket
	key string
	tag store.Tag
}

func (q queued) end(op *store.Op, now match.Millis, matchID string) {
	record.Change(op, q.key, q.tag, q.Ticket, q.Ended(now, matchID))
}

type queue struct {
	tickets []queued
	// silent is set if tickets were left out because their node may have died.
	silent bool
}

func (s *Service) readQueue(pool string) (q queue, err error) {
	// A dead node's tickets are swept within seconds, so they never hide the
	// page behind them for long.
	keys, err := s.members(store.Query{Index: record.Queue(pool), Max: store.MaxScore, Limit: queuePage})
	if err != nil {
		return q, err
	}
	records, err := s.link.Load(keys...)
	if len(records) >= 2 {
		// A store that went backwards holds tickets that have been used already.
		var doubt bool
		if doubt, err = s.link.ShouldReread(); doubt {
			return s.readQueue(pool)
		}
	}
	now := s.link.Now()
	for i, r := range records {
		switch t, _ := record.DecodeTicket(r.Value); {
		case !t.Waiting() || t.Pool() != pool:
		case s.link.Outage(t.Node, t.MadeAt, now).To == now:
			q.silent = true
		default:
			q.tickets = append(q.tickets, queued{t, keys[i], r.Tag})
		}
	}
	return q, err
}

// addPairing adds to a swap a match that has begun, and the end of its tickets.
func (s *Service) addPairing(op *store.Op, setup match.Setup, options rules.Options, pair [2]queued) (err error) {
	if setup.Game, err = rules.NewGame(options); err != nil {
		return err
	}
	setup.Takeover = true
	now, both := s.link.Now(), [2]bool{true, true}
	m, err := match.New(setup, now).Apply(match.Command{Verb: match.Presence, Connected: both}, match.Env{Now: now})
	s.addMatch(op, &record.Match{Match: m, Awaited: both})
	for _, q := range pair {
		q.end(op, now, m.ID)
	}
	return err
}

// tellOwnHubs passes on a swap that changed records of other hubs, since the
// store tells only the other nodes.
func (s *Service) tellOwnHubs(op *store.Op) {
	for _, w := range op.Writes {
		s.notice(store.Notice{Key: w.Key, Prev: w.Prev, Record: store.Record{Tag: op.Tag, Value: w.Value}})
	}
}
