package encode

import (
	"strconv"
	"unicode/utf8"
)

// buffer is JSON being written. Keys come with their punctuation, as `,"key":`.
type buffer []byte

func (b *buffer) raw(s string) { *b = append(*b, s...) }

func number[N ~int | ~int64](b *buffer, key string, n N) {
	*b = strconv.AppendInt(append(*b, key...), int64(n), 10)
}

func (b *buffer) boolean(key string, value bool) { *b = strconv.AppendBool(append(*b, key...), value) }

// word writes a string of the program's own, which needs no escaping.
func (b *buffer) word(key, s string) {
	*b = append(append(append(append(*b, key...), '"'), s...), '"')
}

// text writes any string. As encoding/json does, it escapes what could end a
// script element or a line of JavaScript.
func (b *buffer) text(key, s string) {
	const hex = "0123456789abcdef"
	out := append(append(*b, key...), '"')
	plain := 0
	for plain < len(s) && needsNoEscape(s[plain]) {
		plain++
	}
	out = append(out, s[:plain]...)
	for _, r := range s[plain:] {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r < ' ' || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029':
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	*b = out
	b.raw(`"`)
}

func needsNoEscape(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || c == ' '
}

// optional writes a string unless it is empty.
func (b *buffer) optional(key, s string) {
	if s != "" {
		b.text(key, s)
	}
}

// separate goes before item i of an array.
func (b *buffer) separate(i int) {
	if i > 0 {
		*b = append(*b, ',')
	}
}
