package group

import (
	"cmp"
	"slices"
)

// maxColourGap is how far a player's games as White and as Black may differ.
const maxColourGap = 2

// entrant is all that the pairing of a round knows of a player.
type entrant struct {
	number     int
	halfPoints int
	byes       int
	// colourGap is the games as White less the games as Black.
	colourGap int
	// lastColour is 1 after a game as White, -1 after one as Black, and 0 before any.
	lastColour int
	// met counts the games against each opponent, by number.
	met map[int]int
}

// demands says which pairs a round may have.
type demands struct{ newOpponents, balancedColours bool }

// demandsInOrder is tried until a round can be paired, which it always can by the last.
var demandsInOrder = []demands{
	{newOpponents: true, balancedColours: true},
	{newOpponents: true},
	{balancedColours: true},
	{},
}

func (d demands) allow(a, b *entrant) bool {
	repeat := a.met[b.number] > 0
	unbalanced := min(a.colourGap, b.colourGap) >= maxColourGap || max(a.colourGap, b.colourGap) <= -maxColourGap
	return (!d.newOpponents || !repeat) && (!d.balancedColours || !unbalanced)
}

// pairRound pairs a field that is given best first. The result depends on nothing else.
//
// In an odd field, the bye goes to the lowest of those with the fewest byes. Then each
// player, from the top down, takes the opponent who suits them best. Every choice is
// the first one that still lets all the others be paired.
func pairRound(field []entrant, round int) []Meeting {
	m := strictestMatching(field)
	var meetings []Meeting
	if len(field)%2 == 1 {
		bye := len(field)
		lowest := len(field) - 1
		for !m.settle(bye, lowest) {
			lowest--
		}
		meetings = append(meetings, Meeting{Round: round, White: field[lowest].number})
	}
	for chooser := range field {
		if m.settled[chooser] {
			continue
		}
		choices := opponentsInOrder(field, chooser)
		for !m.settle(chooser, choices[0]) {
			choices = choices[1:]
		}
		white, black := &field[chooser], &field[choices[0]]
		// Where nothing else decides, the higher player has White on every other board.
		byBoard := 1 - 2*((len(meetings)+round)%2)
		if cmp.Or(white.colourGap-black.colourGap, white.lastColour-black.lastColour, byBoard) > 0 {
			white, black = black, white
		}
		meetings = append(meetings, Meeting{Round: round, White: white.number, Black: black.number})
	}
	return meetings
}

// strictestMatching returns some pairing under the first demands that can be met. Its
// vertices are the places in the field, and an odd field has one more for the bye.
func strictestMatching(field []entrant) *matching {
	for _, d := range demandsInOrder {
		if m, ok := perfectMatching(allowedPairs(field, d)); ok {
			return m
		}
	}
	panic("a field with no demands could not be paired")
}

func allowedPairs(field []entrant, d demands) [][]bool {
	edge := make([][]bool, len(field)+len(field)%2)
	for i := range edge {
		edge[i] = make([]bool, len(edge))
	}
	fewestByes := slices.MinFunc(field, func(a, b entrant) int { return a.byes - b.byes }).byes
	for i := range field {
		for j := i + 1; j < len(edge); j++ {
			if j == len(field) {
				edge[i][j] = field[i].byes == fewestByes
			} else {
				edge[i][j] = d.allow(&field[i], &field[j])
			}
			edge[j][i] = edge[i][j]
		}
	}
	return edge
}

// opponentsInOrder returns the places below the chooser's, the most suitable first:
// met least often, then nearest in points, then due the other colour, then highest.
func opponentsInOrder(field []entrant, chooser int) []int {
	var places []int
	for place := chooser + 1; place < len(field); place++ {
		places = append(places, place)
	}
	c := &field[chooser]
	slices.SortStableFunc(places, func(i, j int) int {
		a, b := &field[i], &field[j]
		return cmp.Or(
			cmp.Compare(c.met[a.number], c.met[b.number]),
			cmp.Compare(b.halfPoints, a.halfPoints),
			cmp.Compare(c.colourGap*a.colourGap, c.colourGap*b.colourGap))
	})
	return places
}
