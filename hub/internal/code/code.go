// Package code makes the ids that people read aloud, and reads them as typed.
package code

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The lengths of the kinds of id.
const (
	Match = 10
	Group = 6
	Node  = 8
	Watch = 16
)

// alphabet is Crockford's base 32, which leaves out letters that look like digits.
const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"

// New returns an id from a cryptographic source.
func New(length int) string {
	id := make([]byte, length)
	_, _ = rand.Read(id) // It never fails.
	for i, b := range id {
		id[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(id)
}

// Parse returns the id that was meant by what a person typed or pasted. It ignores
// case, spaces, dashes and invisible characters, and reads o as 0, and i and l as 1.
// It reports false unless exactly length characters of the alphabet remain.
func Parse(typed string, length int) (string, bool) {
	id := make([]byte, 0, length)
	// NFKC undoes a phone keyboard's full-width letters.
	plain := strings.ToLower(norm.NFKC.String(typed))
	for _, r := range plain {
		switch {
		case unicode.IsSpace(r) || unicode.In(r, unicode.Dash, unicode.Cf):
			continue
		case r == 'o':
			r = '0'
		case r == 'i' || r == 'l':
			r = '1'
		}
		if len(id) == length || !strings.ContainsRune(alphabet, r) {
			return "", false
		}
		id = append(id, byte(r))
	}
	if len(id) < length {
		return "", false
	}
	return string(id), true
}
