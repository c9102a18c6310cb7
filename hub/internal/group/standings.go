package group

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// maxFinished is how many finished matches a group lists.
const maxFinished = 200

// Finished is a match that has been counted. Its arrays are indexed by rules.Side.
type Finished struct {
	Match string
	// Round is 0 in a group without rounds.
	Round int
	// Numbers are those of the two members.
	Numbers [2]int
	Result  match.Result
	// Outcomes are what the standings counted.
	Outcomes [2]match.Outcome
	// StandIn marks the sides for which the AI moved, and which therefore lost.
	StandIn [2]bool
}

// Tally adds a match's result to the standings and removes the match from Playing,
// so a second call does nothing. A nil match is one that the store no longer has.
func (g *Group) Tally(id string, m *match.Match) {
	i := slices.Index(g.Playing, id)
	if i < 0 {
		return
	}
	g.Playing = slices.Delete(g.Playing, i, i+1)
	g.Actions++
	if m == nil {
		return
	}
	finished := Finished{Match: id, Round: g.Round, Result: m.Result}
	for side, seat := range m.Seats {
		outcome := m.Outcome(rules.Side(side))
		finished.Outcomes[side] = outcome
		finished.StandIn[side] = seat.AIMoves > 0
		// A removed member is counted too, in case the host readmits them.
		member := cmp.Or(g.Member(seat.Player.ID), find(g.Former, seat.Player.ID))
		if member != nil {
			finished.Numbers[side] = member.Number
			member.count(outcome)
		}
	}
	g.Finished = keepLast(append(g.Finished, finished), maxFinished)
}

func (m *Member) count(outcome match.Outcome) {
	switch outcome {
	case match.Won:
		m.Wins++
	case match.Drawn:
		m.Draws++
	case match.Lost:
		m.Losses++
	case match.Uncounted:
	}
}

// Final reports whether the standings can no longer change by play.
func (g *Group) Final() bool {
	noMoreMatches := g.Status == Ended || g.IsSwiss() && g.Round == g.Rounds
	return noMoreMatches && len(g.Playing) == 0
}

// Standing is a member with their score.
type Standing struct {
	Member
	// Place counts from 1. Members who are level share one.
	Place int
	// HalfPoints counts two for a win or a bye, and one for a draw.
	HalfPoints int
	// HalfBuchholz is the sum of the HalfPoints of each round's opponent.
	HalfBuchholz int
	Byes         int
}

// Standings returns the members, best first, and in order of arrival where level.
func (g *Group) Standings() []Standing {
	// Those who were removed still count towards their opponents' Buchholz.
	everybody := slices.Concat(g.Members, g.Former)
	standings := make([]Standing, len(everybody))
	byNumber := map[int]*Standing{}
	for i, member := range everybody {
		standings[i] = Standing{Member: member, HalfPoints: 2*member.Wins + member.Draws}
		byNumber[member.Number] = &standings[i]
	}
	for _, meeting := range g.Meetings {
		if s := byNumber[meeting.White]; s != nil && meeting.IsBye() {
			s.Byes++
			s.HalfPoints += 2
		}
	}
	for _, meeting := range g.Meetings {
		if white, black := byNumber[meeting.White], byNumber[meeting.Black]; white != nil && black != nil {
			white.HalfBuchholz += black.HalfPoints
			black.HalfBuchholz += white.HalfPoints
		}
	}

	standings = standings[:len(g.Members)]
	slices.SortStableFunc(standings, g.compare)
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && g.compare(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

// compare puts the better member first. Without rounds, members play as often as
// they like. So there a draw earns nothing, or speed alone would earn a place.
func (g *Group) compare(a, b Standing) int {
	if g.IsSwiss() {
		return cmp.Or(cmp.Compare(b.HalfPoints, a.HalfPoints), cmp.Compare(b.HalfBuchholz, a.HalfBuchholz))
	}
	return cmp.Or(cmp.Compare(b.Wins-b.Losses, a.Wins-a.Losses), cmp.Compare(b.Wins, a.Wins))
}

// Names returns a different name for each member, by Number. Of those who typed the
// same one, the first to arrive keeps it, and the others become "Mere (2)" and so on.
func (g *Group) Names() map[int]string {
	owners := map[string]int{}
	for _, member := range slices.Backward(g.Members) {
		owners[appearance(member.Player.Name)] = member.Number
	}
	names := make(map[int]string, len(g.Members))
	for _, member := range g.Members {
		name := member.Player.Name
		for n := 2; ; n++ {
			owner, taken := owners[appearance(name)]
			if !taken || owner == member.Number {
				break
			}
			name = numberedName(member.Player.Name, n)
		}
		owners[appearance(name)] = member.Number
		names[member.Number] = name
	}
	return names
}

// appearance is the same for two names that a reader would take for one. Keyboards
// differ in the invisible selectors and joiners that they add to an emoji.
func appearance(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Variation_Selector, unicode.Join_Control) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// maxName is the most characters that the protocol lets a name have.
const maxName = 24

func numberedName(name string, n int) string {
	suffix := fmt.Sprintf(" (%d)", n)
	return fmt.Sprintf("%.*s%s", maxName-len(suffix), name, suffix)
}
