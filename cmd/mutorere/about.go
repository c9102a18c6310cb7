package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxAboutBytes = 64 << 10

// readAbout returns the text of the file that --about names, if it names one.
func readAbout(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("--about: %w", err)
	}
	// Editors on Windows begin a file with a byte order mark, and may write UTF-16.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || !utf8.Valid(text) {
		return "", fmt.Errorf("--about: %s is not plain text; save it as UTF-8", path)
	}
	if len(text) > maxAboutBytes {
		return "", fmt.Errorf("--about: %s has %d bytes, and the most is %d", path, len(text), maxAboutBytes)
	}
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), nil
}
