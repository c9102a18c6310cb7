package socket

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

const maxRef = 64

// message is a client's message. Its getters remember the first fault that they
// find, so a handler reads all its fields and then checks err once.
type message struct {
	kind, ref string
	fields    map[string]json.RawMessage
	err       error
}

func decode(kind websocket.MessageType, frame []byte) *message {
	m := &message{}
	switch {
	case kind != websocket.MessageText:
		m.fail(wire.CodeBadMessage, "Messages are text frames, not binary ones.")
	case !utf8.Valid(frame):
		m.fail(wire.CodeBadMessage, "The message is not UTF-8.")
	case json.Unmarshal(frame, &m.fields) != nil:
		m.fail(wire.CodeBadMessage, "The message is not a JSON object.")
	}
	if m.ref = m.text("ref"); len(m.ref) > maxRef {
		m.ref = ""
		m.fail(wire.CodeBadMessage, "ref is at most %d bytes.", maxRef)
	}
	m.require("type")
	m.kind = m.text("type")
	return m
}

func (m *message) fail(code, format string, args ...any) {
	if m.err == nil {
		m.err = match.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
	}
}

// has reports whether a field is there and not null.
func (m *message) has(key string) bool {
	raw, there := m.fields[key]
	return there && string(raw) != "null"
}

func (m *message) require(keys ...string) {
	for _, key := range keys {
		if !m.has(key) {
			m.fail(wire.CodeBadMessage, "The field %s is missing.", key)
		}
	}
}

// field returns the zero value if the field is absent.
func field[T any](m *message, key, want string) (value T) {
	if m.has(key) && json.Unmarshal(m.fields[key], &value) != nil {
		m.fail(wire.CodeBadMessage, "The field %s must be %s.", key, want)
	}
	return value
}

func (m *message) text(key string) string { return field[string](m, key, "a string") }

// truth returns nil if the field is absent.
func (m *message) truth(key string) *bool { return field[*bool](m, key, "true or false") }

func (m *message) object(key string) map[string]json.RawMessage {
	return field[map[string]json.RawMessage](m, key, "an object")
}
