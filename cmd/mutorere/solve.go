package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/mutorere/mutorere/ai"
	"github.com/mutorere/mutorere/rules"
)

type solveCommand struct {
	Board  string `arg:"" optional:"" help:"A board to value, such as .wwwwbbbb: the pūtahi, then each kāwai. Without it, the rule set's figures are printed."`
	Turn   string `default:"white" help:"The side to move: white or black."`
	Points *int   `help:"Kāwai on the board: 6, 8, 10 or 12 (default: the board's, or 8)."`
	Centre string `default:"always" help:"When the centre rule binds: always or opening. With opening, a board is taken to be past the opening."`
}

func (c solveCommand) Run(k *kong.Context) error {
	o := rules.Standard()
	var err error
	o.First, err = rules.ParseSide(c.Turn)
	if err != nil {
		return fmt.Errorf("--turn: %w", err)
	}
	o.Centre, err = rules.ParseCentre(c.Centre)
	if err != nil {
		return err
	}
	if c.Points != nil {
		o.Points = *c.Points
	}
	table := tabwriter.NewWriter(k.Stdout, 0, 0, 2, ' ', 0)
	if c.Board == "" {
		err = printSurvey(table, o)
	} else {
		err = c.printPosition(table, o)
	}
	return errors.Join(err, table.Flush())
}

func printSurvey(w io.Writer, o rules.Options) error {
	s, err := ai.Solve(o)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "rules\t%d points, centre %s, no draw rules\n", o.Points, o.Centre)
	fmt.Fprintf(w, "positions\t%d\nwon\t%d\nlost\t%d\ndrawn\t%d\n", len(s.Positions), s.Won, s.Lost, s.Drawn)
	fmt.Fprintf(w, "longest win\t%s\nstart\t%s\n", countMoves(s.LongestWin), describeValue(s.Start))
	return nil
}

func (c solveCommand) printPosition(w io.Writer, o rules.Options) error {
	board, err := rules.ParseBoard(c.Board)
	if err != nil {
		return err
	}
	if c.Points != nil && *c.Points != board.Points() {
		return fmt.Errorf("the board has %d points, not %d: leave --points out", board.Points(), *c.Points)
	}
	o.Points = board.Points()
	if err := o.Validate(); err != nil {
		return err
	}
	a := ai.AnalysePosition(rules.Position{Board: board, Turn: o.First, FreeCentre: o.Centre == rules.CentreOpening})
	fmt.Fprintf(w, "%s, %s to move: %s\n", board, o.First, describeValue(a.Value))
	for _, m := range a.Moves {
		mark := ""
		if m.Value == a.Value {
			mark = " (best)"
		}
		fmt.Fprintf(w, "%s\t%s%s\n", m.Move, describeValue(m.Value), mark)
	}
	return nil
}

func describeValue(v ai.Value) string {
	switch {
	case v.Result == ai.Draw:
		return "draw"
	case v.Distance == 0:
		return "loss, blocked"
	}
	return fmt.Sprintf("%s in %s", v.Result, countMoves(v.Distance))
}

func countMoves(n int) string {
	if n == 1 {
		return "1 move"
	}
	return fmt.Sprintf("%d moves", n)
}
