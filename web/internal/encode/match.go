// Package encode writes the hub's views in the shapes of package wire.
package encode

import (
	"slices"

	"github.com/mutorere/mutorere/hub/subscriber"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// AppendMatch appends the JSON of a wire.Match. It runs once for every move,
// so it avoids reflection. It leaves out the group's code, because anyone who
// knows that can enter the group.
func AppendMatch(dst []byte, view *subscriber.MatchView) []byte {
	m := &view.Match
	b := buffer(slices.Grow(dst, 640+6*m.Game.Ply()))
	b.text(`{"id":`, m.ID)
	number(&b, `,"version":`, m.Version)
	b.word(`,"status":`, string(m.Status))
	b.boolean(`,"public":`, m.Kind == match.Public)
	b.word(`,"kind":`, string(m.Kind))
	b.setup(m)
	b.game(m)
	b.seat(`,"white":{`, view, rules.White)
	b.seat(`,"black":{`, view, rules.Black)
	b.progress(view)
	b.ending(m)
	number(&b, `,"createdAt":`, m.CreatedAt)
	if m.EndedAt != 0 {
		number(&b, `,"endedAt":`, m.EndedAt)
	}
	return append(b, '}')
}

// AppendPastMatch appends the JSON of a wire.PastMatch, for one of the match's players.
func AppendPastMatch(dst []byte, view *subscriber.MatchView, playerID string) []byte {
	seats, side := view.Match.Plays(playerID), view.Match.SideOf(playerID)
	object := AppendMatch(dst, view)
	b := buffer(object[:len(object)-len("}")])
	b.word(`,"you":`, Seats(seats))
	b.word(`,"outcome":`, string(view.Match.Outcome(side)))
	return append(b, '}')
}

func (b *buffer) setup(m *match.Match) {
	o := m.Game.Options()
	number(b, `,"rules":{"points":`, o.Points)
	b.word(`,"first":`, o.First.String())
	b.word(`,"centre":`, o.Centre.String())
	number(b, `,"moveLimit":`, o.MoveLimit)
	number(b, `,"repetition":`, o.Repetition)
	if m.Clock != (match.Clock{}) {
		number(b, `},"clock":{"initialMs":`, m.Clock.Start())
		number(b, `,"incrementMs":`, m.Clock.Increment)
	}
	if m.Clock.IsPerMove() {
		number(b, `,"perMoveMs":`, m.Clock.PerMove.Allowance)
	}
	if m.Clock.PerMove.Shrink > 0 {
		number(b, `,"shrinkMs":`, m.Clock.PerMove.Shrink)
	}
	b.raw(`}`)
}

func (b *buffer) game(m *match.Match) {
	*b, _ = m.Game.Board().AppendText(append(*b, `,"board":"`...)) // never fails
	b.word(`","turn":`, m.Game.Turn().String())
	b.raw(`,"moves":[`)
	for i := range m.Game.Ply() {
		b.move(i, m.Game.Move(i))
	}
	b.raw(`],"legal":[`)
	if m.Status == match.Playing {
		var scratch [8]rules.Move
		for i, move := range m.Game.AppendLegal(scratch[:0]) {
			b.move(i, move)
		}
	}
	b.raw(`]`)
}

func (b *buffer) move(i int, move rules.Move) {
	b.separate(i)
	b.raw(quotedMoves[move.From][move.To])
}

// quotedMoves holds the JSON of each move, by its two points. Every state repeats
// all the moves of its match.
var quotedMoves = func() (table [16][16]string) {
	for from := range table {
		for to := range table[from] {
			table[from][to] = `"` + rules.Move{From: uint8(from), To: uint8(to)}.String() + `"`
		}
	}
	return table
}()

func (b *buffer) seat(key string, view *subscriber.MatchView, side rules.Side) {
	m := &view.Match
	seat := &m.Seats[side]
	b.raw(key)
	if seat.Player.ID != "" {
		b.text(`"player":{"id":`, seat.Player.ID)
		b.text(`,"name":`, seat.Player.Name)
		if seat.Player.Bot {
			b.raw(`,"bot":true`)
		}
		b.raw(`},`)
	}
	if seat.AI != 0 {
		b.word(`"ai":`, seat.AI.String())
		b.raw(`,`)
	}
	if seat.AIMoves > 0 {
		number(b, `"aiMoves":`, seat.AIMoves)
		b.raw(`,`)
	}
	b.boolean(`"connected":`, seat.Connected || seat.AI != 0 && seat.Player.ID == "")
	if m.Clock != (match.Clock{}) {
		number(b, `,"clockMs":`, m.TimeLeft(side))
	}
	if absence, coming := m.Absence(side, view.Timing); coming {
		b.absence(absence)
	}
	if wait, gone := m.ClaimIn(side, view.Timing); gone {
		number(b, `,"claimInMs":`, wait)
	}
	if seat.Left {
		b.raw(`,"left":true`)
	}
	b.raw(`}`)
}

func (b *buffer) absence(a match.Absence) {
	if a.Fate == match.StandsIn {
		number(b, `,"takeoverInMs":`, a.Wait)
	}
	b.word(`,"away":{"fate":`, string(a.Fate))
	if a.Counting {
		number(b, `,"inMs":`, a.Wait)
	}
	b.raw(`}`)
}

func (b *buffer) progress(view *subscriber.MatchView) {
	m := &view.Match
	b.boolean(`,"takeover":`, m.Takeover)
	if m.Slow {
		b.raw(`,"slow":true`)
	}
	if side, inviting := m.InvitingSide(); inviting {
		b.word(`,"inviter":`, side.String())
	}
	if m.SkipForced {
		b.raw(`,"skipForced":true`)
	}
	if m.Open {
		b.raw(`,"open":true`)
	}
	if m.Practice {
		b.raw(`,"practice":true`)
	}
	if m.Running() {
		b.word(`,"running":`, m.Game.Turn().String())
	}
	if m.Paused() {
		b.raw(`,"paused":true`)
	}
	if wait, counting := m.FirstMoveIn(view.Timing); counting {
		number(b, `,"firstMoveInMs":`, max(0, wait))
	}
	if m.Given > 0 {
		number(b, `,"given":`, m.Given)
	}
	b.plies(`,"forced":[`, m.Forced())
	b.plies(`,"aiPlies":[`, m.StandIn.List())
	if m.Offer.Kind != "" {
		b.word(`,"offer":{"kind":`, string(m.Offer.Kind))
		b.word(`,"by":`, m.Offer.By.String())
		b.raw(`}`)
	}
}

// plies writes a list of indexes, unless it is empty.
func (b *buffer) plies(opening string, plies []int) {
	if len(plies) == 0 {
		return
	}
	b.raw(opening)
	for i, ply := range plies {
		b.separate(i)
		number(b, "", ply)
	}
	b.raw(`]`)
}

func (b *buffer) ending(m *match.Match) {
	if m.Status == match.Over {
		b.raw(`,"result":{`)
		if m.Result.Decisive() {
			b.word(`"winner":`, m.Result.Winner.String())
			b.raw(`,`)
		}
		b.word(`"reason":`, string(m.Result.Reason))
		b.optional(`,"noShow":`, Seats(m.NoShows()))
		b.raw(`}`)
	}
	b.optional(`,"previous":`, m.Previous)
	b.optional(`,"next":`, m.Next)
	if m.Previous != "" {
		number(b, `,"score":{"white":`, m.Score.Wins[rules.White])
		number(b, `,"black":`, m.Score.Wins[rules.Black])
		number(b, `,"draws":`, m.Score.Draws)
		b.raw(`}`)
	}
}
