package encode_test

import (
	"testing"

	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

func TestAMessageWhoseFieldsAreAllLeftOutIsStillJSON(t *testing.T) {
	if got := encode.Message("seeking", wire.Seeking{}); string(got) != `{"type":"seeking"}` {
		t.Errorf("got %s", got)
	}
}
