package code

import (
	"strings"
	"testing"
)

func TestParseReadsAnIDAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"k3f9x2m01a":             "k3f9x2m01a",
		" K3F9X-2MOIA\r\n":       "k3f9x2m01a",
		"k3f 9x2 mol a":          "k3f9x2m01a",
		"k3f9x\u20132m01a":       "k3f9x2m01a",
		"\ufeffk3f9x\u00a02m01a": "k3f9x2m01a",
		"ｋ３ｆ９ｘ２ｍ０１ａ":             "k3f9x2m01a",
		"":                       "",
		"k3f9x2m01":              "",
		"k3f9x2m01aa":            "",
		"k3f9x2m01u":             "",
		"k3f9x2m01š":             "",
		"k3f9x2m01a:":            "",
	} {
		if got, ok := Parse(typed, Match); got != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestNewIDsUseTheWholeAlphabet(t *testing.T) {
	id := New(5000)
	if parsed, _ := Parse(id, 5000); parsed != id || strings.Trim(alphabet, id) != "" {
		t.Fatalf("%s", id)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"k3f9x2", "K3F-9XO", "", "\xff\x00", "ﬁﬁﬁ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		id, ok := Parse(typed, Group)
		if again, _ := Parse(id, Group); again != id || ok != (len(id) == Group) || strings.Trim(id, alphabet) != "" {
			t.Fatalf("%q gave %q, %v", typed, id, ok)
		}
	})
}
