package matchmaking

import (
	"math/rand/v2"

	"github.com/mutorere/mutorere/hub/internal/actor"
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// Matchmaker pairs the strangers in one queue. It is an actor with no state, so
// that a burst of seeks leads to one reading of the queue.
//
// A node stores a ticket before it reads the queue. So of two tickets that arrive
// together, at least one node sees both. If both nodes do, one swap wins.
type Matchmaker struct {
	matchmaking *Matchmaking
	queue       string
}

func (m *Matchmaking) newMatchmaker(queue string) *Matchmaker {
	return &Matchmaker{matchmaking: m, queue: queue}
}

// BeginTurn implements actor.Actor.
func (*Matchmaker) BeginTurn() {}

// Invalidate implements actor.Actor.
func (*Matchmaker) Invalidate() {}

// Retire implements actor.Actor.
func (*Matchmaker) Retire() {}

// Crash implements actor.Actor.
func (*Matchmaker) Crash() {}

// EndTurn implements actor.Actor. It pairs until no two tickets are left.
func (mm *Matchmaker) EndTurn() (actor.Rest, error) {
	retry := actor.Rest{Stay: true, WakeIn: millis.Duration(retryIn)}
	for {
		queue, err := mm.matchmaking.ReadQueue(mm.queue)
		if err != nil {
			return retry, err
		}
		pairs := pairOldestFirst(queue.Tickets)
		if len(pairs) == 0 && queue.Incomplete {
			return retry, nil
		}
		if len(pairs) == 0 {
			return actor.Rest{}, nil
		}
		if err := mm.start(pairs); err != nil {
			return retry, err
		}
	}
}

// pairOldestFirst pairs tickets in the order in which they have waited.
func pairOldestFirst(tickets []record.StoredTicket) [][2]record.StoredTicket {
	var pairs [][2]record.StoredTicket
	for i := 0; i+1 < len(tickets); i += 2 {
		pairs = append(pairs, [2]record.StoredTicket{tickets[i], tickets[i+1]})
	}
	return pairs
}

// start tries to begin a match for each pair, each in a swap of its own.
func (mm *Matchmaker) start(pairs [][2]record.StoredTicket) error {
	config := &mm.matchmaking.config
	var ops []*store.Op
	for _, pair := range pairs {
		white := rand.IntN(2)
		tickets := [2]record.StoredTicket{pair[white], pair[1-white]}
		game, err := rules.NewGame(pair[0].Rules)
		if err != nil {
			return err
		}
		setup := match.Setup{
			ID: code.New(code.Match), Kind: match.Public, Game: game, Clock: pair[0].Clock,
			Players: [2]match.Player{tickets[rules.White].Player, tickets[rules.Black].Player},
		}
		op := &store.Op{}
		if err := mm.matchmaking.AddPairing(op, setup, tickets); err != nil {
			return err
		}
		ops = append(ops, op)
	}
	if err := config.Link.Do(ops...); err != nil {
		return err
	}
	for _, op := range ops {
		if !op.Conflict {
			config.Metrics.MatchesStarted(match.Public, 1)
			config.Stored(op)
		}
	}
	return nil
}

// AddPairing is the one way to start a paired match. It adds to a swap the match,
// already begun, and the end of both players' tickets. The tickets must have been
// read from a queue or from FreePlayers, which shows that their players are free (see claim.go).
func (m *Matchmaking) AddPairing(op *store.Op, setup match.Setup, tickets [2]record.StoredTicket) error {
	for _, ticket := range tickets {
		if err := m.holdIfBusy(ticket); err != nil {
			return err
		}
	}
	now := m.config.Link.Now()
	both := [2]bool{true, true}
	setup.Takeover = true
	begun, err := match.New(setup, now).Apply(match.Command{Verb: match.Presence, Connected: both}, match.Env{Now: now})
	if err != nil {
		return err
	}
	if err := m.config.AddMatch(op, &record.Match{Match: begun, Awaited: both}); err != nil {
		return err
	}
	for _, ticket := range tickets {
		answer := begun.ID
		if ticket.Group != setup.Group {
			answer = "" // a Swiss round is not what the player sought, so their seek is cancelled
		}
		if err := ticket.End(op, now, answer); err != nil {
			return err
		}
	}
	return nil
}
