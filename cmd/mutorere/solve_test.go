package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func runSolve(t *testing.T, args string) (string, error) {
	t.Helper()
	var out strings.Builder
	command, err := kong.Must(&solveCommand{}, kong.Writers(&out, &out)).Parse(strings.Fields(args))
	if err != nil {
		t.Fatal(err)
	}
	err = command.Run()
	return out.String(), err
}

func TestSolvePrintsARuleSetsFigures(t *testing.T) {
	const want = `rules        10 points, centre always, no draw rules
positions    5104
won          1280
lost         840
drawn        2984
longest win  5 moves
start        draw
`
	if got, err := runSolve(t, "--points 10"); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSolveValuesAPositionAndMarksItsBestMoves(t *testing.T) {
	for args, want := range map[string]string{
		".wwwbbb --centre opening": ".wwwbbb, white to move: win in 1 move\n1-0  draw\n2-0  win in 1 move (best)\n3-0  draw\n",
		"ww.wbbb --turn black":     "ww.wbbb, black to move: loss, blocked\n",
	} {
		if got, err := runSolve(t, args); err != nil || got != want {
			t.Errorf("solve %s = %q, %v, want %q", args, got, err, want)
		}
	}
}

func TestSolveNamesAFaultInOneLine(t *testing.T) {
	for args, want := range map[string]string{
		"--points 0":     "points must be 6, 8, 10 or 12",
		"--turn red":     "--turn: a side must be white or black",
		"--centre never": "centre must be always or opening",

		"wwwwbbbb":                     "a board has 7, 9, 11 or 13 characters",
		".wwwwwbbbbb --centre opening": "forced win",
		".wwwwbbbb --points 6":         "the board has 8 points",
	} {
		out, err := runSolve(t, args)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || out != "" {
			t.Errorf("solve %s = %q, %v, want %q", args, out, err, want)
		}
	}
}
