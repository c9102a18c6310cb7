package identity_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/mutorere/mutorere/web/internal/identity"
)

// typed maps names as people type and paste them to how they are shown.
var typed = map[string]string{
	"Aroha":                       "Aroha",
	"  Aroha   Te  Rangi \r\n":    "Aroha Te Rangi",
	"Aroha\tTe\u00a0Rangi\u3000":  "Aroha Te Rangi",
	"Aroha\u2028Rangi":            "Aroha Rangi",
	"Ta\u0304ne":                  "Tāne",
	"Ta\x00\u0304ne":              "Tāne",
	"\u202eAroha\u202c":           "Aroha",
	"\u2066Aroha \u2069 Rangi":    "Aroha Rangi",
	"\ufeffAroha":                 "Aroha",
	"\u200b Aroha\u2060":          "Aroha",
	"\x1b[31mAroha\x7f":           "[31mAroha",
	"O’Neil-Smith":                "O’Neil-Smith",
	"<b>&amp;":                    "<b>&amp;",
	"李 明":                         "李 明",
	"علی\u200cرضا":                "علی\u200cرضا",
	"👩\u200d🚀 ❤\ufe0f":            "👩\u200d🚀 ❤\ufe0f",
	"":                            "",
	" \t\n":                       "",
	"\u200b\u200d\ufe0f":          "",
	"\u3164\u2800":                "",
	strings.Repeat("🥝", 24):       strings.Repeat("🥝", 24),
	strings.Repeat("a\u0304", 24): strings.Repeat("ā", 24),

	"a" + strings.Repeat(" \u202e", 50) + "b": "a b",
}

func TestANameIsShownAsItWasMeant(t *testing.T) {
	for name, want := range typed {
		if got, err := identity.CleanName(name); got != want || err != nil {
			t.Errorf("CleanName(%+q) = %+q, %v; want %+q", name, got, err, want)
		}
	}
}

func TestALongNameIsRefusedWithItsLength(t *testing.T) {
	for _, name := range []string{strings.Repeat("a", 25), strings.Repeat("a ", 13), "x" + strings.Repeat("\u0336", 24)} {
		if _, err := identity.CleanName(name); err == nil || !strings.Contains(err.Error(), "has 25") {
			t.Errorf("CleanName(%+q) gave the error %v", name, err)
		}
	}
}

func TestGeneratedNamesAreVariedAndAreThemselvesNames(t *testing.T) {
	seen := map[string]bool{}
	for i := range 5000 {
		id, _ := identity.PlayerID(fmt.Sprintf("%022d", i))
		name := identity.GeneratedName(id)
		if clean, err := identity.CleanName(name); clean != name || err != nil {
			t.Fatalf("CleanName(%q) = %q, %v", name, clean, err)
		}
		seen[name] = true
	}
	if len(seen) < 1500 {
		t.Errorf("5000 players share %d names", len(seen))
	}
}

func FuzzCleanName(f *testing.F) {
	for name := range typed {
		f.Add(name)
	}
	f.Add("\xff\xc4")
	f.Fuzz(func(t *testing.T, text string) {
		name, err := identity.CleanName(text)
		again, _ := identity.CleanName(name)
		for fault, found := range map[string]bool{
			"comes with an error":     err != nil && name != "",
			"is not UTF-8":            !utf8.ValidString(name),
			"is too long":             utf8.RuneCountInString(name) > 24,
			"is not NFC":              !norm.NFC.IsNormalString(name),
			"has untidy spaces":       name != strings.Join(strings.Fields(name), " "),
			"has a control character": strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }),
			"changes when sent again": again != name,
		} {
			if found {
				t.Errorf("CleanName(%+q) = %+q, which %s", text, name, fault)
			}
		}
	})
}
