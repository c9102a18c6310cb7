package ai

import (
	"math/bits"
	"strings"
	"sync"

	"github.com/mutorere/mutorere/rules"
)

// table holds the value of every position on one size of board, with the
// centre rule on or off and no draw rules. Positions that differ only by
// rotation, reflection or a swap of colours are one node.
type table struct {
	points int
	nodes  []uint16 // indexed by slot
	graph  graph
	values []Value
	// escapes is built when a master first needs it.
	escapes func() [][]float32
}

type tableKey struct {
	points     int
	freeCentre bool
}

// tables is the whole cache. The move limit and repetition are applied on top
// of a table, so no choice of options adds to it.
var tables = func() map[tableKey]func() *table {
	all := map[tableKey]func() *table{}
	for _, points := range []int{6, 8, 10, 12} {
		for _, key := range []tableKey{{points, false}, {points, true}} {
			all[key] = sync.OnceValue(func() *table { return newTable(key) })
		}
	}
	return all
}()

func tableFor(p rules.Position) *table {
	return tables[tableKey{p.Board.Points(), p.FreeCentre}]()
}

func newTable(key tableKey) *table {
	t := &table{points: key.points, nodes: make([]uint16, (key.points+1)<<(key.points+1))}
	for _, board := range t.numberBoards() {
		p := rules.Position{Board: board, Turn: rules.White, FreeCentre: key.freeCentre}
		var successors []int
		for _, m := range p.AppendLegal(nil) {
			successors = append(successors, t.node(p.After(m)))
		}
		t.graph = append(t.graph, successors)
	}
	t.values = t.graph.solve()
	t.escapes = sync.OnceValue(t.tabulateEscapes)
	return t
}

func (t *table) value(p rules.Position) Value { return t.values[t.node(p)] }

func (t *table) node(p rules.Position) int {
	return int(t.nodes[t.slot(int(p.Board.Empty()), p.Board.Pieces(p.Turn))])
}

// slot places a board by its empty point and the pieces of the side to move.
func (t *table) slot(empty int, own uint16) int { return empty<<(t.points+1) | int(own) }

// numberBoards fills t.nodes, and returns one board for each node, White to move.
func (t *table) numberBoards() []rules.Board {
	var boards []rules.Board
	numbered := make([]bool, len(t.nodes))
	for empty := range t.points + 1 {
		for own := range uint16(1) << (t.points + 1) {
			if bits.OnesCount16(own) != t.points/2 || own>>empty&1 != 0 || numbered[t.slot(empty, own)] {
				continue
			}
			for symmetry := range 2 * t.points {
				slot := t.imageSlot(symmetry, empty, own)
				t.nodes[slot], numbered[slot] = uint16(len(boards)), true
			}
			boards = append(boards, t.board(empty, own))
		}
	}
	return boards
}

// imageSlot is the slot of a board turned by symmetry/2 points, and mirrored
// if symmetry is odd.
func (t *table) imageSlot(symmetry, empty int, own uint16) int {
	imageEmpty, imageOwn := 0, own&1
	for point := 1; point <= t.points; point++ {
		image := (point+symmetry/2)%t.points + 1
		if symmetry%2 == 1 {
			image = t.points + 1 - image
		}
		imageOwn |= own >> point & 1 << image
		if point == empty {
			imageEmpty = image
		}
	}
	return t.slot(imageEmpty, imageOwn)
}

func (t *table) board(empty int, white uint16) rules.Board {
	text := []byte(strings.Repeat("b", t.points+1))
	for point := range text {
		if white>>point&1 != 0 {
			text[point] = 'w'
		}
	}
	text[empty] = '.'
	board, err := rules.ParseBoard(string(text))
	if err != nil {
		panic(err) // numberBoards has counted the pieces
	}
	return board
}
