package web_test

import (
	"net/http"
	"strings"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

var (
	// cycle comes back to the start, so it can be played for as long as is needed.
	cycle = strings.Fields("1-0 8-1 0-8 1-0 8-1 0-8")
	// specimen is Elsdon Best's game, which White wins under specimenRules.
	specimen      = strings.Fields("5-0 4-5 0-4 3-0 4-3 0-4 3-0 2-3 0-2 4-0")
	specimenRules = wire.Rules{First: "black", Centre: "opening"}

	draw     = client.Offer{Kind: "draw"}
	takeback = client.Offer{Kind: "takeback"}
	rematch  = client.Offer{Kind: "rematch"}
)

func playing(m wire.Match) bool    { return m.Status == "playing" }
func over(m wire.Match) bool       { return m.Status == "over" }
func offered(m wire.Match) bool    { return m.Offer != nil }
func blackGone(m wire.Match) bool  { return !m.Black.Connected }
func blackTaken(m wire.Match) bool { return m.Black.AI != "" }

func atPly(n int) func(wire.Match) bool { return func(m wire.Match) bool { return len(m.Moves) == n } }

// table is a match between two people.
type table struct {
	id           string
	white, black *peer
}

// private starts a match with White on node 0 and Black on node 1.
func (s *site) private(c client.Create) table {
	s.Helper()
	t := table{white: s.guest(0), black: s.guest(1)}
	c.Side = "white"
	t.id = t.white.do(c).ID
	t.black.do(client.Join{Match: t.id})
	t.white.sees(playing)
	return t
}

// public pairs two new players on different nodes.
func (s *site) public(seek client.Seek) table {
	s.Helper()
	return s.pair(s.guest(0), s.guest(1), seek)
}

func (s *site) pair(a, b *peer, seek client.Seek) table {
	s.Helper()
	oldA, oldB := a.Match.ID, b.Match.ID
	a.gets(seek, "seeking")
	b.gets(seek, "seeking")
	a.sees(func(m wire.Match) bool { return m.ID != oldA })
	b.sees(func(m wire.Match) bool { return m.ID != oldB })
	same(s, "the match of the second seeker", b.Match.ID, a.Match.ID)
	if a.You == "black" {
		a, b = b, a
	}
	same(s, "the seats", a.You+" "+b.You, "white black")
	return table{a.Match.ID, a, b}
}

// play makes the moves in turn, each once both players have seen the last.
func (t table) play(moves ...string) wire.Match {
	t.white.site.Helper()
	for _, move := range moves {
		mover, other := t.white, t.black
		if t.white.Match.Turn == "black" {
			mover, other = other, mover
		}
		other.catchUp(mover.move(move))
	}
	return t.white.Match
}

func (p *peer) move(move string) wire.Match {
	p.site.Helper()
	return p.do(client.Move{Ply: len(p.Match.Moves), Move: move})
}

// catchUp waits for a state that somebody else has seen.
func (p *peer) catchUp(seen wire.Match) wire.Match {
	p.site.Helper()
	return p.sees(func(m wire.Match) bool { return m.ID == seen.ID && m.Version >= seen.Version })
}

func (p *peer) ends(winner, reason string) {
	p.site.Helper()
	same(p.site, "the result", *p.sees(over).Result, wire.Result{Winner: winner, Reason: reason})
}

func (t table) ends(winner, reason string) {
	t.white.site.Helper()
	t.white.ends(winner, reason)
	t.black.ends(winner, reason)
}

func (s *site) spectator(node int, id string) *peer {
	s.Helper()
	p := s.guest(node)
	p.do(client.Watch{Match: id})
	return p
}

// stored returns a match as the API gives it.
func (s *site) stored(id string) wire.Match {
	s.Helper()
	return read[wire.Match](s, s.fetch(1, "/api/matches/"+id), http.StatusOK)
}

func (s *site) listed() []string {
	s.Helper()
	list := read[struct{ Matches []wire.Match }](s, s.fetch(1, "/api/matches"), http.StatusOK)
	if list.Matches == nil {
		s.Fatal("matches is not an array")
	}
	ids := []string{}
	for _, m := range list.Matches {
		ids = append(ids, m.ID)
	}
	return ids
}

func (p *peer) get(path string) answer {
	p.site.Helper()
	return p.site.fetch(1, path, "Authorization", "Bearer "+p.Token)
}

// tally is a player's wins, draws and losses.
type tally [3]int

func (p *peer) record() tally {
	p.site.Helper()
	r := read[wire.Record](p.site, p.get("/api/me"), http.StatusOK)
	return tally{r.Wins, r.Draws, r.Losses}
}

func (s *site) refusal(a answer, status int, code string) wire.Error {
	s.Helper()
	e := read[wire.Error](s, a, status)
	if e.Code != code || e.Message == "" {
		s.Fatalf("got %s, want %s and a message", a.body, code)
	}
	return e
}
