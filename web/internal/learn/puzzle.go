package learn

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

const (
	// maxSeed is the largest whole number that JavaScript holds exactly.
	maxSeed = 1<<53 - 1
	// freshSeeds keeps the seeds we choose short enough for a link.
	freshSeeds = 1_000_000

	kindSafe = "safe"
)

var (
	// winKinds are indexed by the winner's own moves, less one.
	winKinds   = []string{"win1", "win2", "win3", "winMore"}
	boardSizes = []int{6, 8, 10, 12}
)

type puzzle struct {
	Kind    string   `json:"kind"`
	Seed    uint64   `json:"seed"`
	Points  int      `json:"points"`
	Board   string   `json:"board"`
	Turn    string   `json:"turn"`
	WinIn   int      `json:"winIn,omitempty"`
	Answers []string `json:"answers"`
}

type shelf struct {
	kind   string
	points int
}

// shelves holds every puzzle, in each rotation and colour that play can reach.
var shelves = sync.OnceValue(func() map[shelf][]rules.Position {
	all := map[shelf][]rules.Position{}
	for _, points := range boardSizes {
		o := rules.Standard()
		o.Points = points
		survey, _ := ai.Solve(o) // valid at every size
		for _, p := range survey.Positions {
			if kind := puzzleKind(ai.AnalysePosition(p)); kind != "" {
				all[shelf{kind, points}] = append(all[shelf{kind, points}], p)
			}
		}
	}
	return all
})

// puzzleKind returns "" for a position that makes no fair puzzle. There must be
// a wrong move, and each wrong move must have a refutation, which a slower win
// has not.
func puzzleKind(a ai.Analysis) string {
	right := len(a.Best())
	switch {
	case right == len(a.Moves) || right != len(a.Holding()):
		return ""
	case a.Result == ai.Win:
		return winKinds[min(winIn(a.Value), len(winKinds))-1]
	case a.Result == ai.Draw && right == 1:
		return kindSafe
	}
	return ""
}

// winIn counts the winner's own moves. It is 0 in a draw.
func winIn(v ai.Value) int { return (v.Distance + 1) / 2 }

func getPuzzle(r *http.Request) (any, *refusal) {
	query := r.URL.Query()
	kind := query.Get("kind")
	if kind != kindSafe && !slices.Contains(winKinds, kind) {
		return nil, badMessage("kind must be win1, win2, win3, winMore or safe")
	}
	points, seed := 0, rand.Uint64N(freshSeeds)
	var err error
	if text := query.Get("points"); text != "" {
		if points, err = strconv.Atoi(text); err != nil || !slices.Contains(boardSizes, points) {
			return nil, badMessage("points must be 6, 8, 10 or 12")
		}
	}
	if text := query.Get("seed"); text != "" {
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil || seed > maxSeed {
			return nil, badMessage("seed must be a whole number from 0 to %d", uint64(maxSeed))
		}
	}
	return choosePuzzle(kind, points, seed), nil
}

func choosePuzzle(kind string, points int, seed uint64) puzzle {
	// The board and the puzzle are drawn from separate streams, so that asking
	// again with the answer's points and seed gives the same puzzle.
	if len(shelves()[shelf{kind, points}]) == 0 {
		stocked := slices.DeleteFunc(slices.Clone(boardSizes), func(n int) bool { return len(shelves()[shelf{kind, n}]) == 0 })
		points = stocked[rand.New(rand.NewPCG(seed, 0)).IntN(len(stocked))]
	}
	positions := shelves()[shelf{kind, points}]
	return newPuzzle(kind, seed, positions[rand.New(rand.NewPCG(seed, 1)).IntN(len(positions))])
}

func newPuzzle(kind string, seed uint64, p rules.Position) puzzle {
	a := ai.AnalysePosition(p)
	return puzzle{kind, seed, p.Board.Points(), p.Board.String(), p.Turn.String(), winIn(a.Value), notation(a.Best())}
}
