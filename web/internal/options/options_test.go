package options_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/options"
)

func TestWhatIsLeftOutTakesItsDefault(t *testing.T) {
	for _, raw := range []string{``, `null`, `{}`, `{"points":null,"first":null}`, `{"repetition":0}`} {
		if got, err := options.Parse([]byte(raw)); err != nil || got != rules.Standard() {
			t.Errorf("Parse(%s) = %+v, %v", raw, got, err)
		}
	}
}

func TestOptionsSurviveTheWire(t *testing.T) {
	want := rules.Options{Points: 6, First: rules.Black, Centre: rules.CentreOpening, MoveLimit: 400, Repetition: 3}
	raw, _ := json.Marshal(options.Wire(want))
	if got, err := options.Parse(raw); err != nil || got != want {
		t.Errorf("Parse(%s) = %+v, %v", raw, got, err)
	}
}

func TestAnErrorNamesTheOptionAtFault(t *testing.T) {
	for raw, want := range map[string]string{
		`[]`:                               "rules must be an object",
		`"standard"`:                       "rules must be an object",
		`{"center":"opening"}`:             `"center" is not a rule option`,
		`{"Points":8}`:                     `"Points" is not a rule option`,
		`{"points":0}`:                     "points must be",
		`{"points":"8"}`:                   "points must be",
		`{"points":8.5}`:                   "points must be",
		`{"first":""}`:                     "first must be",
		`{"first":1}`:                      "first must be",
		`{"centre":"never"}`:               "centre must be",
		`{"points":10,"centre":"opening"}`: "forced win",
		`{"moveLimit":0}`:                  "moveLimit must be",
		`{"moveLimit":65586}`:              "moveLimit must be",
		`{"moveLimit":1e40}`:               "moveLimit must be",
		`{"repetition":true}`:              "repetition must be",
		`{"repetition":2}`:                 "repetition must be",
	} {
		if _, err := options.Parse([]byte(raw)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%s) = %v, want %q", raw, err, want)
		}
	}
}
