package rules_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/rules"
)

func FuzzParseMove(f *testing.F) {
	for _, seed := range []string{"4-0", "12-11", "04-0", "256-0", "99999999999999999999-1", "", "-", "4-", "-0", "4-0-1", "+4-0", " 4-0", "4–0", "٤-0", "4-0\n"} {
		f.Add(seed)
	}
	syntax := regexp.MustCompile(`^0*(\d+)-0*(\d+)$`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := rules.ParseMove(text)
		parts := syntax.FindStringSubmatch(text)
		if (err == nil) != (parts != nil) {
			t.Fatalf("ParseMove(%q) = %v, %v", text, m, err)
		}
		if err != nil {
			return
		}
		if small := len(parts[1]) <= 2 && len(parts[2]) <= 2; small && m.String() != parts[1]+"-"+parts[2] || !small && max(m.From, m.To) < 100 {
			t.Errorf("ParseMove(%q) = %v", text, m)
		}
	})
}

func FuzzParseBoard(f *testing.F) {
	for _, seed := range []string{".wwwwbbbb", "w.wwbbb", "bwbwbwbwbwbw.", "", ".wwwwbbb", ".wwwwwbbb", "..wwwbbbb", "wwwwwbbbb", ".WWWWBBBB", ".wwwwbbbā", ".wwwwwwwbbbbbbb"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		half := len(text) / 2
		valid := half >= 3 && half <= 6 && len(text)%2 == 1 &&
			strings.Count(text, "w") == half && strings.Count(text, "b") == half && strings.Contains(text, ".")
		b, err := rules.ParseBoard(text)
		if (err == nil) != valid || valid && b.String() != text {
			t.Fatalf("ParseBoard(%q) = %v, %v", text, b, err)
		}
	})
}

func TestNamesAreReadBackAndNothingElseIs(t *testing.T) {
	for _, want := range []rules.Side{rules.White, rules.Black} {
		if got, err := rules.ParseSide(want.String()); got != want || err != nil {
			t.Errorf("ParseSide(%v) = %v, %v", want, got, err)
		}
	}
	for _, want := range []rules.Centre{rules.CentreAlways, rules.CentreOpening} {
		if got, err := rules.ParseCentre(want.String()); got != want || err != nil {
			t.Errorf("ParseCentre(%v) = %v, %v", want, got, err)
		}
	}
	_, sideErr := rules.ParseSide("")
	if _, centreErr := rules.ParseCentre("never"); sideErr == nil || centreErr == nil {
		t.Errorf("unknown names give %v and %v", sideErr, centreErr)
	}
}

func TestBadOptionsAreNamedWithTheirValues(t *testing.T) {
	for o, want := range map[rules.Options]string{
		{}:                                        "points must be 6, 8, 10 or 12",
		{Points: 7, MoveLimit: 50}:                "points must be",
		{Points: 14, MoveLimit: 50}:               "points must be",
		{Points: 8, MoveLimit: 50, First: 2}:      "first must be white or black",
		{Points: 8, MoveLimit: 50, Centre: 2}:     "centre must be always or opening",
		{Points: 10, MoveLimit: 50, Centre: 1}:    "centre must be always on 10 points",
		{Points: 8, MoveLimit: 9}:                 "moveLimit must be from 10 to 400",
		{Points: 8, MoveLimit: 401}:               "moveLimit must be",
		{Points: 8, MoveLimit: 50, Repetition: 2}: "repetition must be 0 or 3",
	} {
		if _, err := rules.NewGame(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("NewGame(%+v) = %v, want %q", o, err, want)
		}
	}
}
