package ai

// graph lists, for each position, the positions that its moves lead to. One
// with no moves is lost, and one that leads only to itself is drawn.
type graph [][]int

// solve works backwards from the blocked positions. Round n settles those that
// are n moves from a block; whatever is never settled is a draw.
func (g graph) solve() []Value {
	values := make([]Value, len(g))
	for distance, settled := 0, true; settled; distance++ {
		settled = false
		for node, successors := range g {
			if values[node].Result != Draw {
				continue
			}
			if v := bestOf(successors, values); v.Result != Draw && v.Distance == distance {
				values[node], settled = v, true
			}
		}
	}
	return values
}

// bestOf values a position from the values of its successors.
func bestOf(successors []int, values []Value) Value {
	best := Value{Result: Loss}
	for _, next := range successors {
		if v := values[next].forMover(); v.rank() > best.rank() {
			best = v
		}
	}
	return best
}
