package record

import (
	"testing"

	"github.com/mutorere/mutorere/match"
)

func sampleSlowMatch() *Match {
	r := samplePerMoveMatch()
	r.Slow = true
	r.Series = match.Series{First: "0000000005", Rematches: 200}
	r.Practice = true
	r.Memory.Guest = [2]bool{true, false}
	return r
}

func TestASlowMatchOpensWhole(t *testing.T) {
	expectFixture(t, "slow-match.2", sampleSlowMatch(), DecodeMatch)
}
