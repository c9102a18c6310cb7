package wire_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/mutorere/mutorere/web/wire"
)

// The page's rule is tested against the same file, in e2e/temporary.spec.js.
func TestWhichRefusalsAreTemporary(t *testing.T) {
	text, err := os.ReadFile("testdata/temporary.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		wire.Error
		Want bool `json:"temporary"`
	}
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		if got := c.Temporary(); got != c.Want {
			t.Errorf("%s, reason %q: Temporary() = %v", c.Code, c.Reason, got)
		}
	}
}
