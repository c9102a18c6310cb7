package learn

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/mutorere/mutorere/rules"
)

// maxWritten is the longest game and its score. Reading stops one move later,
// which is enough to refuse it.
const maxWritten = rules.MaxMoveLimit + 1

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
	numberPattern     = regexp.MustCompile(`^(?:(\d+ *[.…):\]]+)|(\d+ *- +)\d+-\d)`)
	bareNumberPattern = regexp.MustCompile(`^(\d+)[ ,;|"]`)
	remarkPattern     = regexp.MustCompile(`\{[^{}]*\}|\([^()\d]*\)|//.*`)
	fillerPattern     = regexp.MustCompile(`(?i)^(?:(?:white|black|moves?|then|and|[wb])\b|[ ,;:.…|/"'“”‘’()\[\]*•·#!?+=>\x60-])+`)
	resultPattern     = regexp.MustCompile(`(?i)^(?:` +
		`(?:result|score)\b.*` +
		`|(?:½|1/2|0[.,]5) *- *(?:½|1/2|0[.,]5)\D*` +
		`|\D*\b(?:wins?|won|winner|loses|lost|draw|drawn|tie|resigns|resigned|blocked)\b(?:\D|\d+ moves|\b1-0|\b0-1)*` +
		`)$`)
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
	for i, line := range strings.Split(normalise(text), "\n") {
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
		if s.isNextNumber(line) {
			continue // its move is on the next line
		}
		readOn := s.scanLine(line, i+1)
		if !readOn {
			break
		}
	}
	return s
}

func isHeading(line string) bool {
	tag := strings.HasPrefix(line, "[") && strings.HasSuffix(line, `"]`) // as in a chess file
	return headingPattern.MatchString(line) && (tag || !moveLikePattern.MatchString(datePattern.ReplaceAllString(line, "")))
}

// scanLine reads the moves of one line, and reports whether to read on.
func (s *scanned) scanLine(rest string, line int) bool {
	rest = remarkPattern.ReplaceAllString(rest, " ")
	rest = skipFiller(rest)
	for rest != "" {
		number := s.moveNumber(rest)
		body := skipFiller(rest[len(number):])
		if body == "" {
			break // a move number, its move on the next line
		}
		move := movePattern.FindStringSubmatch(body)
		if move == nil || move[3] != "" {
			return s.endLine(rest, body, line)
		}
		if s.result.token == "" {
			s.moves = append(s.moves, written{move[1] + "-" + move[2], line})
		} else if !isScore(move[0]) {
			s.unread = s.result
			return false
		}
		if len(s.moves) > maxWritten {
			return false
		}
		rest = skipFiller(body[len(move[0]):])
	}
	return true
}

// endLine takes what is not a move, with and without any move number. It must
// be the game's result.
func (s *scanned) endLine(numbered, body string, line int) bool {
	word := firstWord(numbered)
	if len(word) <= len(numbered)-len(body) { // the number stands apart
		word = firstWord(body)
	}
	if len(s.moves) > 0 && (resultPattern.MatchString(numbered) || resultPattern.MatchString(body)) {
		s.result = written{word, line}
		return true
	}
	s.unread = written{word, line}
	return false
}

func skipFiller(text string) string { return text[len(fillerPattern.FindString(text)):] }

func firstWord(text string) string {
	if end := strings.IndexAny(text, " ,;"); end > 0 {
		return text[:end]
	}
	return text
}

// moveNumber returns the move number that rest begins with, if any.
func (s *scanned) moveNumber(rest string) string {
	if found := numberPattern.FindStringSubmatch(rest); found != nil {
		return found[1] + found[2]
	}
	if found := bareNumberPattern.FindStringSubmatch(rest); found != nil && s.isNextNumber(found[1]) && !movePattern.MatchString(rest) {
		return found[1]
	}
	return ""
}

// isNextNumber reports whether text is the next move's number, counting singly or in
// pairs. Any other bare number could be half of a move.
func (s *scanned) isNextNumber(text string) bool {
	n, _ := strconv.Atoi(text)
	return n == len(s.moves)+1 || n == len(s.moves)/2+1
}

// normalise undoes what word processors and phones do to text.
func normalise(text string) string {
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
	}, width.Fold.String(strings.ReplaceAll(text, "\r\n", "\n")))
}
