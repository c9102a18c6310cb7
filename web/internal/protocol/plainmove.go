package protocol

import (
	"bytes"
	"strconv"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// parsePlainMove reads a well-formed move without reflection, since nearly every
// message is one. It takes the fields in any order, with or without spaces, and
// leaves anything unusual to decode, with which it must always agree.
func parsePlainMove(data []byte) (m matchCommand, ok bool) {
	body, opened := bytes.CutPrefix(bytes.TrimSuffix(data, []byte("\n")), []byte("{"))
	body, closed := bytes.CutSuffix(body, []byte("}"))
	if !opened || !closed {
		return m, false
	}
	var hasType, hasPly, hasMove bool
	for field := range bytes.SplitSeq(body, []byte(",")) {
		key, value, _ := bytes.Cut(field, []byte(":"))
		value = trimSpaces(value)
		text, isText := plainText(value)
		name := trimSpaces(key)
		switch {
		case string(name) == `"ply"` && isPlainNumber(value):
			m.command.Ply, _ = strconv.Atoi(string(value)) // it is short and all digits
			hasPly = true
		case !isText:
			return m, false
		case string(name) == `"type"` && string(text) == "move":
			hasType = true
		case string(name) == `"move"`:
			var err error
			m.command.Move, err = rules.ParseMove(string(text))
			hasMove = err == nil
		case string(name) == `"ref"` && len(text) <= maxRef:
			m.ref = string(text)
		case string(name) == `"match"`:
			m.matchID = string(text)
		default:
			return m, false
		}
	}
	m.command.Verb = match.Move
	return m, hasType && hasPly && hasMove
}

func trimSpaces(b []byte) []byte { return bytes.Trim(b, " ") }

// plainText returns what is inside a string of ASCII that has no escapes.
func plainText(value []byte) ([]byte, bool) {
	if len(value) < 2 || value[0] != '"' || value[len(value)-1] != '"' {
		return nil, false
	}
	text := value[1 : len(value)-1]
	return text, !bytes.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' })
}

// isPlainNumber reports whether value is up to eight digits, with no leading zero.
func isPlainNumber(value []byte) bool {
	return len(value) > 0 && len(value) < 9 && (value[0] != '0' || len(value) == 1) &&
		!bytes.ContainsFunc(value, func(c rune) bool { return c < '0' || c > '9' })
}
