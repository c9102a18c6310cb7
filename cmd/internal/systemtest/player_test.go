//go:build unix

package systemtest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// view is what a player knows.
type view struct {
	welcome  wire.Welcome
	you      string
	match    wire.Match
	group    wire.Group
	seeking  bool
	online   bool
	refusals []wire.Error
	// drops says why each lost socket ended.
	drops []error
	// cost sums the clock time that was charged beyond the player's thinking.
	cost time.Duration
}

func (v view) over() bool { return v.match.Status == "over" }

func (v view) refused(code string) bool {
	return slices.ContainsFunc(v.refusals, func(e wire.Error) bool { return e.Code == code })
}

func (v view) closedWith(code int) bool {
	return slices.ContainsFunc(v.drops, func(err error) bool {
		closed, ok := errors.AsType[*client.CloseError](err)
		return ok && closed.Code == code
	})
}

// style is how a player plays by itself. The zero style never moves.
type style struct {
	// think is the mean pause before a move.
	think time.Duration
	// careless players end a match soon. Others keep it drawn for as long as it lasts.
	careless bool
}

var (
	steadily = style{think: 500 * time.Millisecond}
	toTheEnd = style{think: time.Millisecond, careless: true}
)

// turn is the player's move in the making.
type turn struct {
	match   string
	ply     int
	clock   time.Duration
	since   time.Time
	thought time.Duration
	sent    bool
}

// player is a reconnecting client. It fails its test if a move or a result
// that it has seen is ever lost, or if the AI takes a seat.
type player struct {
	t      *testing.T
	client *client.Client

	mu    sync.Mutex
	seen  view
	style style
	turn  *turn
	timer *time.Timer
}

// connect makes a player who tries the nodes in turn, at whatever port each has then.
func connect(t *testing.T, hello client.Hello, nodes ...*node) *player {
	t.Helper()
	config := client.Config{Hello: hello}
	for i := range nodes {
		config.Servers = append(config.Servers, "127.0.0.1:"+strconv.Itoa(i+1))
	}
	dial := func(ctx context.Context, network, alias string) (net.Conn, error) {
		addr := nodes[slices.Index(config.Servers, alias)].addr.Load()
		if addr == nil {
			return nil, errors.New("the node is down")
		}
		return (&net.Dialer{}).DialContext(ctx, network, *addr)
	}
	config.Dialer.HTTPClient = &http.Client{Transport: &http.Transport{DialContext: dial}}
	p := &player{t: t}
	var err error
	holdsSoon(func() bool { p.client, err = client.Connect(t.Context(), config); return err == nil })
	check(t, err)
	p.note(<-p.client.Events())
	var reading sync.WaitGroup
	reading.Go(func() {
		for event := range p.client.Events() {
			p.note(event)
		}
	})
	t.Cleanup(func() { p.client.Close(); reading.Wait() })
	return p
}

func (p *player) note(event client.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch v := &p.seen; event.Type {
	case "welcome":
		v.welcome, v.online = *event.Welcome, true
	case "offline":
		v.drops, v.online = append(v.drops, event.Cause), false
	case "error":
		v.refusals = append(v.refusals, *event.Error)
	case "seeking":
		v.seeking = true
	case "group":
		v.group = event.Group.Group
		p.auditWall(v.group.Matches)
	case "rewound":
		p.t.Errorf("match %s went back from version %d", v.match.ID, v.match.Version)
	case "state":
		p.audit(event.State.Match)
		v.seeking = v.seeking && event.State.Match.ID == v.match.ID
		v.you, v.match = event.State.You, event.State.Match
		p.noteTurn(event.At)
	}
}

func startsWith(moves, seen []string) bool {
	return len(moves) >= len(seen) && slices.Equal(moves[:len(seen)], seen)
}

func (p *player) audit(m wire.Match) {
	old := p.seen.match
	if old.ID == m.ID && (!startsWith(m.Moves, old.Moves) || old.Result != nil && (m.Result == nil || *m.Result != *old.Result)) {
		p.t.Errorf("match %s had %v %v, and now has %v %v", m.ID, old.Moves, old.Result, m.Moves, m.Result)
	}
	if m.White.AI+m.Black.AI != "" && old.White.AI+old.Black.AI == "" {
		p.t.Errorf("the AI took a seat in match %s at ply %d", m.ID, len(m.Moves))
	}
}

func (p *player) auditWall(wall []wire.GroupMatch) {
	seated := map[string]bool{}
	for _, m := range wall {
		if seated[m.White] || seated[m.Black] {
			p.t.Errorf("somebody is in two matches at once: %v", wall)
		}
		seated[m.White], seated[m.Black] = true, true
	}
}

func (v view) clock() time.Duration {
	seat := v.match.White
	if v.you == "black" {
		seat = v.match.Black
	}
	if seat.ClockMs == nil {
		return 0
	}
	return time.Duration(*seat.ClockMs) * time.Millisecond
}

// noteTurn accounts for a turn that has ended, and thinks about one that has
// begun. A turn's clock is read while it stands still, before and after, so time
// that ran before the player heard of the turn counts as a cost too.
func (p *player) noteTurn(at time.Time) {
	v, m := &p.seen, &p.seen.match
	if p.turn == nil || p.turn.match != m.ID {
		p.turn = &turn{match: m.ID, ply: -1}
		if m.Clock != nil {
			p.turn.clock = time.Duration(m.Clock.InitialMs) * time.Millisecond
		}
	}
	if p.turn.ply >= 0 && len(m.Moves) > p.turn.ply {
		if m.Clock != nil && m.Clock.IncrementMs == 0 {
			v.cost += max(0, p.turn.clock-v.clock()-p.turn.thought)
		}
		p.turn = &turn{match: m.ID, ply: -1, clock: v.clock()}
	}
	if p.turn.ply < 0 && m.Status == "playing" && m.Turn == v.you {
		p.turn.ply, p.turn.since = len(m.Moves), at
		p.think()
	}
}

func (p *player) think() {
	if p.timer != nil {
		p.timer.Stop()
	}
	if p.style.think > 0 {
		p.timer = time.AfterFunc(p.style.think/2+rand.N(p.style.think), p.move)
	}
}

// move plays one move, if it is the player's turn.
func (p *player) move() {
	p.mu.Lock()
	now, m, careless := p.turn, p.seen.match, p.style.careless
	due := now != nil && now.ply >= 0 && !now.sent && m.Status == "playing"
	if due {
		now.sent, now.thought = true, time.Since(now.since)
	}
	p.mu.Unlock()
	if due {
		// The client keeps a move while offline, and fails only once it is closed.
		_ = p.client.Send(client.Move{Match: m.ID, Ply: len(m.Moves), Move: choose(m, careless)})
	}
}

func choose(m wire.Match, careless bool) string {
	board, _ := rules.ParseBoard(m.Board)
	side, _ := rules.ParseSide(m.Turn)
	analysis := ai.AnalysePosition(rules.Position{Board: board, Turn: side})
	moves := analysis.Holding()
	if careless {
		moves = analysis.Best()
		if rand.N(2) == 0 {
			return m.Legal[rand.N(len(m.Legal))]
		}
	}
	return moves[rand.N(len(moves))].String()
}

func (p *player) play(s style) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.style = s
	p.think()
}

func (p *player) view() view {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen
}

func (p *player) send(m client.Message) {
	p.t.Helper()
	check(p.t, p.client.Send(m))
}

func (p *player) await(what string, holds func(view) bool) (v view) {
	p.t.Helper()
	if !holdsSoon(func() bool { v = p.view(); return holds(v) }) {
		p.t.Fatalf("waited in vain until %s: %s", what, v)
	}
	return v
}

func (v view) String() string {
	m := v.match
	return fmt.Sprintf("%s in match %q, %s %v, version %d, ply %d, %s to move, connected %t and %t; online %t, seeking %t, refusals %v, drops %v",
		v.you, m.ID, m.Status, m.Result, m.Version, len(m.Moves), m.Turn, m.White.Connected, m.Black.Connected, v.online, v.seeking, v.refusals, v.drops)
}
