package ai

import (
	"math/rand/v2"

	"github.com/mutorere/mutorere/rules"
)

// ruleSets has every pairing of points and centre that is allowed.
func ruleSets(moveLimit int) []rules.Options {
	var all []rules.Options
	for _, points := range []int{6, 8, 10, 12} {
		all = append(all, rules.Options{Points: points, MoveLimit: moveLimit})
		if points <= 8 {
			all = append(all, rules.Options{Points: points, Centre: rules.CentreOpening, MoveLimit: moveLimit})
		}
	}
	return all
}

func start(o rules.Options) rules.Game { return must(rules.NewGame(o)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func pick(rng *rand.Rand, moves []rules.Move) rules.Move { return moves[rng.IntN(len(moves))] }

// everyPosition returns a shortest unfinished game to each position.
func everyPosition(o rules.Options) []rules.Game {
	games := []rules.Game{start(o)}
	seen := map[rules.Position]bool{}
	for i := 0; i < len(games); i++ {
		for _, m := range games[i].AppendLegal(nil) {
			if next := play(games[i], m); !seen[next.Position()] && next.Outcome() == rules.Ongoing {
				seen[next.Position()], games = true, append(games, next)
			}
		}
	}
	return games
}

// search is a plain depth-limited negamax. A block scores more the sooner it comes.
func search(g rules.Game, depth int) int {
	if g.Outcome() == rules.Blocked {
		return -1 - depth
	}
	if g.Outcome() != rules.Ongoing || depth == 0 {
		return 0
	}
	best := -1 - depth
	var legal [6]rules.Move
	for _, m := range g.AppendLegal(legal[:0]) {
		best = max(best, -search(play(g, m), depth-1))
	}
	return best
}

// searchBest returns the moves that search likes most.
func searchBest(g rules.Game, depth int) (best []rules.Move) {
	top := -1 - depth
	for _, m := range g.AppendLegal(nil) {
		if score := -search(play(g, m), depth-1); score > top {
			best, top = []rules.Move{m}, score
		} else if score == top {
			best = append(best, m)
		}
	}
	return best
}

// shape names a game's position up to symmetry and colour, and its stage of the opening.
func shape(g rules.Game) [2]int {
	stage := -1
	if inOpening(g) {
		stage = g.Ply()
	}
	return [2]int{tableFor(g.Position()).node(g.Position()), stage}
}
