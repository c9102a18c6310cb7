package ai

import "github.com/mutorere/mutorere/rules"

// spentPositions returns the decided positions that would draw g if they stood
// once more.
func spentPositions(g rules.Game) map[rules.Position]bool {
	now := g.Position()
	t, limit := tableFor(now), g.Options().Repetition
	counts, spent := map[rules.Position]int{}, map[rules.Position]bool{}
	for range g.Ply() + 1 {
		// The rule looks at the board and the turn alone, in the opening too.
		p := rules.Position{Board: g.Board(), Turn: g.Turn(), FreeCentre: now.FreeCentre}
		if t.value(p).Result != Draw {
			counts[p]++
			if counts[p] == limit-1 {
				spent[p] = true
			}
		}
		g = g.Undo(1)
	}
	return spent
}

// avoiding values a decided position when reaching any spent one is a draw.
//
// That is the exact value under the repetition rule. A quickest win gets nearer
// the block with every move, so it passes through no position twice, and only
// those already spent can stop it.
func avoiding(start rules.Position, spent map[rules.Position]bool) Value {
	t := tableFor(start)
	plain := t.value(start)
	if len(spent) == 0 {
		return plain
	}
	// Node 0 stands for every position that the would-be winner cannot use.
	g := graph{{0}, nil}
	positions := []rules.Position{{}, start}
	nodes := map[rules.Position]int{start: 1}
	var legal []rules.Move
	for node := 1; node < len(g); node++ {
		p := positions[node]
		stillWon := -t.value(p).Result
		legal = p.AppendLegal(legal[:0])
		for _, m := range legal {
			next := p.After(m)
			successor, known := nodes[next]
			if !known && !spent[next] && t.value(next).Result == stillWon {
				successor = len(g)
				g, positions, nodes[next] = append(g, nil), append(positions, next), successor
			}
			g[node] = append(g[node], successor)
		}
	}
	return g.solve()[1]
}
