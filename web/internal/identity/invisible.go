package identity

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

const (
	nonJoiner     = '\u200c'
	joiner        = '\u200d'
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	keycap        = '\u20e3'
	brailleBlank  = '\u2800'
	// viramaClass is the combining class of the mark that takes the vowel from a
	// consonant in the scripts of South Asia.
	viramaClass = 9
)

// regionalFlag matches a flag such as Scotland's: a black flag, the region's code in
// invisible tag characters, and a closing tag.
var regionalFlag = regexp.MustCompile(`^\x{1F3F4}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{3,7}\x{E007F}`)

// dropInvisible removes the characters that show nothing. It keeps one only where
// it changes how its neighbours look, so that emoji and joined scripts still work.
func dropInvisible(text string) string {
	var kept []rune
	for text != "" {
		if flag := regionalFlag.FindString(text); flag != "" {
			kept = append(kept, []rune(flag)...)
			text = text[len(flag):]
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch {
		case r == brailleBlank:
			kept = append(kept, ' ')
		case !isInvisible(r), len(kept) > 0 && shapesNeighbours(kept, r, firstVisible(text)):
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// isInvisible reports whether a character has neither a shape nor a width of its own.
func isInvisible(r rune) bool {
	if unicode.IsSpace(r) || unicode.Is(unicode.Prepended_Concatenation_Mark, r) {
		return false
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// firstVisible returns utf8.RuneError if the text has no visible character.
func firstVisible(text string) rune {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, isInvisible))
	return r
}

// shapesNeighbours reports whether an invisible character makes a difference between
// the text before it, which is not empty, and the next visible character.
func shapesNeighbours(before []rune, r, next rune) bool {
	previous := before[len(before)-1]
	switch {
	case r == joiner && isPictograph(next):
		return isPictograph(previous) || previous == emojiSelector
	case isInvisible(previous):
		return false
	case r == joiner:
		return isVirama(previous) || isVirama(next)
	case r == nonJoiner:
		return isVirama(previous) || isVirama(next) || lettersJoin(lastBase(before), next)
	case r == textSelector, r == emojiSelector:
		return isPictograph(previous) || next == keycap
	case unicode.Is(unicode.Mongolian, r), r == '\u180e':
		// Mongolian has selectors of its own, and a vowel separator.
		return unicode.Is(unicode.Mongolian, previous)
	case unicode.Is(unicode.Variation_Selector, r):
		// Many Japanese family names are written with a variant of a character.
		return unicode.In(previous, unicode.Han, unicode.Myanmar)
	default:
		return false
	}
}

// isPictograph reports whether a character may be an emoji, or a skin tone. It goes
// by Unicode's blocks, so that it holds for emoji that are newer than Go's tables.
func isPictograph(r rune) bool {
	inEmojiBlocks := 0x1F000 <= r && r <= 0x1FAFF
	inSymbolBlocks := 0x2190 <= r && r <= 0x2BFF
	return inEmojiBlocks || inSymbolBlocks || strings.ContainsRune("©®‼⁉™ℹ〰〽㊗㊙", r)
}

func isVirama(r rune) bool { return norm.NFC.PropertiesString(string(r)).CCC() == viramaClass }

// lastBase returns the last character that is not a mark on another.
func lastBase(text []rune) rune {
	for _, r := range slices.Backward(text) {
		if !unicode.Is(unicode.Mn, r) {
			return r
		}
	}
	return utf8.RuneError
}

// lettersJoin reports whether two letters are written joined, as in Persian. Those
// are the letters between which RFC 8264 allows a non-joiner.
func lettersJoin(first, second rune) bool {
	_, err := precis.OpaqueString.String(string([]rune{first, nonJoiner, second}))
	return err == nil
}
