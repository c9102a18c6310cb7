package ai

import "github.com/mutorere/mutorere/rules"

// Survey describes a whole rule set, with no draw rules.
type Survey struct {
	// Positions are those that play can reach, nearest the start first. Under
	// [rules.CentreOpening] they are the ones after the opening.
	Positions []rules.Position
	// Won, Lost and Drawn count Positions by their value to the side to move.
	Won, Lost, Drawn int
	// LongestWin is the greatest Distance of a won position.
	LongestWin int
	// Start is the value of the start to the side that opens.
	Start Value
}

// Solve surveys a rule set, or returns the error of [rules.Options.Validate].
func Solve(o rules.Options) (Survey, error) {
	if err := o.Validate(); err != nil {
		return Survey{}, err
	}
	o.MoveLimit, o.Repetition = rules.MaxMoveLimit, 0
	start, err := rules.NewGame(o)
	s := Survey{Positions: reachable(start), Start: evaluate(start)}
	for _, p := range s.Positions {
		switch v := tableFor(p).value(p); v.Result {
		case Win:
			s.Won++
			s.LongestWin = max(s.LongestWin, v.Distance)
		case Loss:
			s.Lost++
		default:
			s.Drawn++
		}
	}
	return s, err
}

func reachable(start rules.Game) []rules.Position {
	var positions []rules.Position
	seen := map[rules.Position]bool{}
	add := func(p rules.Position) {
		if !seen[p] {
			seen[p], positions = true, append(positions, p)
		}
	}
	var open func(rules.Game)
	open = func(g rules.Game) {
		if !inOpening(g) {
			add(g.Position())
			return
		}
		for _, m := range g.AppendLegal(nil) {
			open(play(g, m))
		}
	}
	open(start)
	var legal []rules.Move
	for i := 0; i < len(positions); i++ {
		legal = positions[i].AppendLegal(legal[:0])
		for _, m := range legal {
			add(positions[i].After(m))
		}
	}
	return positions
}
