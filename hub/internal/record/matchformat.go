package record

import (
	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// A value is stored as its place in one of these lists, so only append to them.
var (
	statuses = []match.Status{match.Waiting, match.Playing, match.Over}
	kinds    = []match.Kind{match.Public, match.Private, match.VersusAI, match.InGroup}
	sides    = []rules.Side{rules.White, rules.Black}
	centres  = []rules.Centre{rules.CentreAlways, rules.CentreOpening}
	levels   = []ai.Level{0, ai.Easy, ai.Medium, ai.Hard, ai.Master}
	offers   = []match.OfferKind{"", match.Draw, match.Takeback, match.Rematch}
	reasons  = []match.Reason{
		"", match.Blocked, match.Resigned, match.Timeout, match.Forfeit,
		match.MoveLimit, match.Repetition, match.Agreed, match.Aborted, match.Abandoned,
	}
)

// Encode implements Record.
func (r *Match) Encode() []byte {
	if r == nil {
		return nil
	}
	c := codec{data: append(make([]byte, 0, 256), format)}
	r.layout(&c)
	return c.data
}

// DecodeMatch reads what Encode wrote.
func DecodeMatch(value []byte) (*Match, error) {
	return decode(value, (*Match).layout)
}

func (r *Match) layout(c *codec) {
	text(c, &r.ID)
	number(c, &r.Version)
	number(c, &r.Actions)
	choice(c, &r.Status, statuses)
	choice(c, &r.Kind, kinds)
	text(c, &r.Group)
	gameLayout(c, &r.Game)
	number(c, &r.Given)
	text(c, &r.StandIn)
	clockLayout(c, &r.Clock)
	flag(c, &r.Takeover)
	for side := range r.Seats {
		seatLayout(c, &r.Seats[side])
		number(c, &r.Score.Wins[side])
		flag(c, &r.Awaited[side])
	}
	number(c, &r.Score.Draws)
	choice(c, &r.Offer.Kind, offers)
	choice(c, &r.Offer.By, sides)
	choice(c, &r.Result.Reason, reasons)
	choice(c, &r.Result.Winner, sides)
	text(c, &r.Previous)
	text(c, &r.Next)
	for _, t := range [...]*match.Millis{&r.At, &r.Spent, &r.CreatedAt, &r.MovedAt, &r.PausedAt, &r.EndedAt, &r.DueAt} {
		number(c, t)
	}
	for i := range list(c, &r.Nodes) {
		p := &r.Nodes[i]
		text(c, &p.Node)
		number(c, &p.Since)
		flag(c, &p.Seats[0])
		flag(c, &p.Seats[1])
		number(c, &p.Watchers)
	}
	c.require(r.Given <= r.Game.Ply() && (r.Status == match.Over || r.Game.Outcome() == rules.Ongoing))
}

func seatLayout(c *codec, s *match.Seat) {
	playerLayout(c, &s.Player)
	choice(c, &s.AI, levels)
	number(c, &s.AIMoves)
	flag(c, &s.Connected)
	flag(c, &s.Left)
	flag(c, &s.Excused)
	number(c, &s.Away)
	number(c, &s.Clock)
	number(c, &s.LagSpent)
}

func playerLayout(c *codec, p *match.Player) {
	text(c, &p.ID)
	text(c, &p.Name)
	flag(c, &p.Bot)
}

func clockLayout(c *codec, clock *match.Clock) {
	number(c, &clock.Initial)
	number(c, &clock.Increment)
}

func optionsLayout(c *codec, o *rules.Options) {
	number(c, &o.Points)
	choice(c, &o.First, sides)
	choice(c, &o.Centre, centres)
	number(c, &o.MoveLimit)
	number(c, &o.Repetition)
	c.require(!c.reading || o.Validate() == nil)
}

// gameLayout stores the moves, a byte each. Reading replays them, so a stored
// board can never disagree with its moves.
func gameLayout(c *codec, g *rules.Game) {
	options, plies := g.Options(), g.Ply()
	optionsLayout(c, &options)
	number(c, &plies)
	if !c.reading {
		for i := range plies {
			move := g.Move(i)
			c.data = append(c.data, move.From<<4|move.To)
		}
		return
	}
	game, err := rules.NewGame(options)
	for _, b := range c.take(plies) {
		if err == nil {
			game, err = game.Play(rules.Move{From: b >> 4, To: b & 15})
		}
	}
	if c.require(err == nil); !c.bad {
		*g = game
	}
}
