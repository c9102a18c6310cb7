package page

import (
	"bytes"
	"path"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

// minifiers are keyed by file extension. Version is the newest syntax that a minifier
// may bring in by itself: none that would stop rescue.js from running in an old browser.
var minifiers = map[string]minify.Minifier{
	".css": &css.Minifier{},
	".js":  &js.Minifier{Version: 2015},
}

// minified returns a script or a stylesheet without its comments and spacing,
// and any other file as it is. It may overwrite source.
func minified(name string, source []byte) ([]byte, error) {
	minifier, ok := minifiers[path.Ext(name)]
	if !ok {
		return source, nil
	}
	var out bytes.Buffer
	err := minifier.Minify(minify.New(), &out, bytes.NewBuffer(source), nil)
	return out.Bytes(), err
}
