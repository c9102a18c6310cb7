package page

import (
	"slices"
	"strings"
	"testing"
)

func TestAnEmbedLoadsNothingThatReadsTheBrowsersStorage(t *testing.T) {
	for _, r := range embeds {
		needs := embedded().withImports(nil, r.View)
		if len(needs) == 0 || slices.Contains(needs, "lib/storage.js") {
			t.Errorf("%s loads %q", r.Path, needs)
		}
		shell := get(New(Config{}), strings.ReplaceAll(r.Path, "{id}", "k3f9x2")).Body.String()
		if strings.Contains(shell, "main.js") || !strings.Contains(shell, r.View+`"></script>`) {
			t.Errorf("%s does not start from its own view: %s", r.Path, shell)
		}
	}
}
