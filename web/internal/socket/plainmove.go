package socket

import (
	"bytes"
	"strconv"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// moveMessage is a move, with the match that it names, if any.
type moveMessage struct {
	command    match.Command
	ref, match string
}

// plainMove reads a well-formed move without reflection, since nearly every
// message is one. It takes the fields in any order, with or without spaces, and
// leaves anything unusual to decode, with which it must always agree.
func plainMove(frame []byte) (m moveMessage, ok bool) {
	body, opened := bytes.CutPrefix(bytes.TrimSuffix(frame, []byte("\n")), []byte("{"))
	body, closed := bytes.CutSuffix(body, []byte("}"))
	if !opened || !closed {
		return m, false
	}
	var hasType, hasPly, hasMove bool
	for field := range bytes.SplitSeq(body, []byte(",")) {
		key, value, _ := bytes.Cut(field, []byte(":"))
		value = trimSpaces(value)
		text, isText := plainText(value)
		switch name := trimSpaces(key); {
		case string(name) == `"ply"` && plainNumber(value):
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
			m.match = string(text)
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

func plainNumber(value []byte) bool {
	return len(value) > 0 && len(value) < 9 && (value[0] != '0' || len(value) == 1) &&
		!bytes.ContainsFunc(value, func(c rune) bool { return c < '0' || c > '9' })
}
