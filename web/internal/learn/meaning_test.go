package learn

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/wire"
)

// After either form of these six moves, 1-0 is a legal move for White.
const (
	sixBare     = "4-0 5-4 0-5 6-0 5-6 0-5"
	sixNumbered = "1. 4-0 5-4 2. 0-5 6-0 3. 5-6 0-5"
)

func TestAWrittenResultIsKeptAndNeverPlayed(t *testing.T) {
	for _, c := range []struct {
		text           string
		moves          int
		winner, reason string
	}{
		{"[Result \"1-0\"]\n" + sixNumbered + " 1-0", 6, "white", "unstated"},
		{"Result: 1-0\n" + sixBare + " 1-0", 6, "white", "unstated"},
		{"[Result \"1-0\"]\n" + sixNumbered + " 4. 1-0", 7, "white", "unstated"},
		{"[Result \"1-0\"]\n" + sixBare + " 1-0 1-0", 7, "white", "unstated"},
		{"[Result \"0-1\"]\n" + sixBare + " 1-0", 7, "black", "unstated"},
		{sixNumbered + " { Black resigns. } 1-0", 6, "white", "resigned"},
		{sixNumbered + " 1-0 (Black resigns)", 6, "white", "resigned"},
		{sixNumbered + " 0-1", 6, "black", "unstated"},
		{sixNumbered + " White 1-0", 7, "", ""},
		{sixNumbered + " 4. resigns", 6, "black", "resigned"},
		{sixBare + " Black resigns", 6, "white", "resigned"},
		{sixBare + " 1-0\nBlack resigns", 7, "white", "resigned"},
		{sixBare + "; White lost on time", 6, "black", "timeout"},
		{sixBare + "\nWinner: Black", 6, "black", "unstated"},
		{sixBare + "\nDraw agreed", 6, "", "agreed"},
		{sixBare + "\nWhite resigned\nGood game!", 6, "black", "resigned"},
		{"Score: 0-1\n" + sixBare, 6, "black", "unstated"},
		{sixBare + " ½-½", 6, "", "unstated"},
		{sixBare + "\nDraw offered", 6, "", ""},
		{"4-0 {Black resigns} 5-4 (White wins)", 2, "", ""},
	} {
		got, err := ReadText(c.text, rules.Standard())
		if err != nil || got.Ply() != c.moves || got.Result != (wire.Result{Winner: c.winner, Reason: c.reason}) {
			t.Errorf("%q: %d moves, %+v, %v", c.text, got.Ply(), got.Result, err)
			continue
		}
		copied := reviewText(t, c.text).Text
		if again, err := ReadText(copied, rules.Standard()); again != got {
			t.Errorf("%q is copied as %q, which is read as %+v, %v", c.text, copied, again, err)
		}
	}
}

func TestDoubtfulTextIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"Black 4-0\nWhite 5-4":                         "gives 4-0 on line 1 to Black, but White moves first",
		"4-0 (Black)\n5-4 (White)":                     "gives 4-0 on line 1 to Black",
		"Move,Black,White\n1,4-0,5-4":                  "gives 4-0 on line 2 to Black",
		"Black moves first\n4-0 5-4":                   "gives 4-0 on line 2 to Black",
		"W 4-0\nW 5-4":                                 "it is Black's turn",
		"Black 5 to putahi\nWhite 4 to 5":              `"Rules: first=black"`,
		"White 1 0\nBlack 8-1":                         `"1 0" on line 1 is not a move`,
		"Aroha 1 0\n8-1":                               "on line 1 is not a move",
		"White one to nought\nWhite 8-1":               "Line 1 was skipped as a heading",
		"White: 4-0 0-5\nBlack: 5-4 6-0":               "in the order they were played",
		"4-0; five to four":                            `"five to four" on line 1`,
		"5 to hub":                                     `"5 to hub" on line 1`,
		"3-8 4-3":                                      "numbered 1 to 8 clockwise",
		"0-C 7-0":                                      "the centre is 0",
		"4-9 5-4":                                      "the centre is 0",
		"4-0\n5-4 {oops 0-5 6-0":                       `"{" on line 2 is never closed`,
		"1) 4-0 (good 5-4\n2) 0-5":                     `"(" on line 1 is never closed`,
		"4-0 5-4) 0-5":                                 "never opened",
		"4-0 // 5-4 // 0-5":                            "may be a remark or part of the game",
		"(4-0 5-4)":                                    "no moves outside brackets",
		"4-0 (5-4) 0-5 (6-0)":                          "skipped as an aside",
		sixNumbered + " 1-0":                           "could be a move or the score",
		sixBare + "\n\n1-0":                            "could be a move or the score",
		sixBare + " 1-0 Black resigns":                 "could be a move or the score",
		sixNumbered + "\n1. 1-0 8-1":                   "start again from 1 on line 2",
		"4-0 5-4\nResult: 1-0 0-5":                     "is not a move",
		"4-0 5-4 White wins\n0-5":                      "more moves follow",
		"[Result \"0-1\"] 4-0 5-4 Black resigns":       "two different results",
		"1-0 8-1 0-8 1-0 8-1 7-8, and then White wins": "leave White blocked",
	} {
		if got := refusalOf[match.Refusal](t, text); !strings.Contains(got.Message, cause) {
			t.Errorf("%q: %q, want %q", text, got.Message, cause)
		}
	}
}

// decorator writes a game with the remarks and habits that people bring.
type decorator struct{ *rand.Rand }

func (d decorator) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d decorator) remark(depth int) string {
	var words []string
	for range 1 + d.IntN(4) {
		word := d.oneOf("better is", "1-0", "0-1", "2. 4-0", "3... 8-7?", "Black wins here", "\n", "4->0", "// no", "; yes")
		if depth > 0 && d.IntN(3) == 0 {
			word = d.remark(depth - 1)
		}
		words = append(words, word)
	}
	return fmt.Sprintf(d.oneOf("(%s)", "[%s]", "{%s}", "<%s>", "/* %s */", "（%s）"), "see "+strings.Join(words, " ")+" too")
}

func (d decorator) write(g rules.Game) string {
	text := "Rules: " + strings.Join(settings(g.Options()), " ") + "\n"
	text += d.oneOf("", "Aroha v Sam, 2026-03-05\n", "[Event \"Club (final\"]\n", d.remark(2)+"\n")
	numbering := d.oneOf("", "%d. ", "%d) ", "Move %d: ")
	for ply := range g.Ply() {
		if numbering != "" && ply%2 == 0 {
			text += fmt.Sprintf(numbering, ply/2+1)
		}
		centre := d.oneOf("0", "0", "C", "pūtahi", "centre")
		point := func(n uint8) string { return strings.Replace(fmt.Sprintf(" %d", n), " 0", " "+centre, 1)[1:] }
		m := g.Move(ply)
		if d.IntN(4) == 0 || ply == g.Ply()-1 && isScore(m.String()) {
			text += sideName(g.Options().First^rules.Side(ply%2)) + " "
		}
		text += point(m.From) + d.oneOf("-", "–", " to ", "→", "->") + point(m.To) + d.oneOf("", "", "!", "??", " $2")
		text += d.oneOf(" ", ", ", "\n", "\r\n", " "+d.remark(2)+" ", " // not (1-0\n")
	}
	return text
}

func TestDecoratingAGameNeverChangesItsMoves(t *testing.T) {
	d := decorator{rand.New(rand.NewPCG(14, 14))}
	for _, o := range everyRuleSet() {
		for range 5 {
			o.MoveLimit = min(o.MoveLimit, 50)
			want := randomGame(o, d.Rand, true)
			want = want.Undo(d.IntN(want.Ply()))
			text := d.write(want)
			if got, err := ReadText(text, rules.Standard()); got.Game != want || err != nil {
				t.Fatalf("%s\nwas read as %q, %v", text, writeText(got.Game), err)
			}
		}
	}
}
