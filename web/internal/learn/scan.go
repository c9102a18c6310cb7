package learn

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A pasted game is read generously, but nothing that could be a mistyped move
// is passed over: a review of the wrong moves is worse than a refusal.
var (
	rulesPattern = regexp.MustCompile(`(?i)^"?rules *:?( *\w+ *[=:].*|:.*)$`)
	// A heading comes before the moves, begins with a word and holds no move.
	headingPattern  = regexp.MustCompile(`^[^\pL\d]*\pL`)
	datePattern     = regexp.MustCompile(`\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}`)
	moveLikePattern = regexp.MustCompile(`(?i)\d *(->?|>|to) *\d|\d-|-\d`)

	movePattern = regexp.MustCompile(`(?i)^(\d+) *(?:-+>?|>|to) *(\d+)([-.]\d|\pL|\d)?`)
	// "3." "3)" "3:" "3..." and, by the tight move that follows it, "3 - 4-0".
	numberPattern     = regexp.MustCompile(`^(\d+ *[.):\]]+)|^(\d+ *- +)\d+-\d`)
	bareNumberPattern = regexp.MustCompile(`^(\d+)[ ,;|"]`)
	fillerPattern     = regexp.MustCompile(`(?i)^(?:` +
		`\{[^}]*\}|\([^)\d]*\)|//.*` + // remarks
		`|(?:white|black|moves?|then|and|[wb])\b` +
		`|[ ,;:.|/"'“”‘’()\[\]*•·#!?+=>` + "`" + `-])`)
	resultPattern = regexp.MustCompile(`(?i)^(?:` +
		`(?:result|score)\b.*` +
		`|(?:1[/⁄]2|0[.,]5) *- *(?:1[/⁄]2|0[.,]5)\D*` +
		`|\D*\b(?:wins?|won|winner|loses|lost|draw|drawn|tie|resigns|resigned|blocked)\b(?:\D|\d+ moves|\b1-0|\b0-1)*` +
		`)$`)
	wordPattern = regexp.MustCompile(`^[^ ,;]+`)
)

// scanned is what a pasted text holds.
type scanned struct {
	// rules is what follows "Rules:".
	rules string
	moves []written
	// unread is the word at which reading stopped, if it did.
	unread written
	// result is where the closing words began. No move may follow them.
	result written
}

func scan(text string) scanned {
	var s scanned
	for i, line := range strings.Split(plain(text), "\n") {
		line = strings.TrimSpace(line)
		if len(s.moves) == 0 {
			if found := rulesPattern.FindStringSubmatch(line); found != nil {
				s.rules += " " + strings.TrimPrefix(found[1], ":")
				continue
			}
			if isHeading(line) {
				continue
			}
		}
		if s.scanLine(line, i+1); s.unread.token != "" {
			break
		}
	}
	return s
}

func isHeading(line string) bool {
	tag := strings.HasPrefix(line, "[") && strings.HasSuffix(line, `"]`) // as in a chess file
	return headingPattern.MatchString(line) && (tag || !moveLikePattern.MatchString(datePattern.ReplaceAllString(line, "")))
}

func (s *scanned) scanLine(rest string, line int) {
	numbered := false
	for rest != "" {
		if filler := fillerPattern.FindString(rest); filler != "" {
			rest = rest[len(filler):]
			continue
		}
		word := written{wordPattern.FindString(rest), line}
		if len(s.moves) > 0 && resultPattern.MatchString(rest) {
			s.result = word
			return
		}
		if number := s.moveNumber(rest); number != "" && !numbered {
			rest, numbered = rest[len(number):], true
			continue
		}
		move := movePattern.FindStringSubmatch(rest)
		switch {
		case move == nil || move[3] != "":
			s.unread = word
			return
		case s.result.token != "" && move[0] != "1-0" && move[0] != "0-1":
			s.unread = s.result
			return
		case s.result.token == "":
			s.moves = append(s.moves, written{move[1] + "-" + move[2], line})
		}
		rest, numbered = rest[len(move[0]):], false
	}
}

// moveNumber returns the move number that rest begins with, if any.
func (s *scanned) moveNumber(rest string) string {
	if found := numberPattern.FindStringSubmatch(rest); found != nil {
		return found[1] + found[2]
	}
	// A bare number could be half of a move, so it must be the one that is due,
	// counting singly or in pairs.
	if found := bareNumberPattern.FindStringSubmatch(rest); found != nil && !movePattern.MatchString(rest) {
		if n, _ := strconv.Atoi(found[1]); n == len(s.moves)+1 || n == len(s.moves)/2+1 {
			return found[1]
		}
	}
	return ""
}

// plain undoes what word processors and phones do to text.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", c):
			return '\n'
		case unicode.IsSpace(c):
			return ' '
		case unicode.Is(unicode.Dash, c) || c == '→':
			return '-'
		case unicode.Is(unicode.Cf, c): // the byte order mark and other invisibles
			return -1
		}
		return c
	}, norm.NFKC.String(strings.ReplaceAll(text, "\r\n", "\n")))
}
