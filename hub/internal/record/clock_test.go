package record

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/mutorere/mutorere/match"
)

var perMove = match.PerMoveClock{Allowance: 10_000, Shrink: 300}

// These samples have both kinds of clock, as no real record does, so that they set every field.

func samplePerMoveMatch() *Match {
	r := sampleTaggedMatch()
	r.Clock.PerMove = perMove
	return r
}

func samplePerMoveGroup() *Group {
	g := samples["group"].value.(*Group).Clone()
	g.Clock.PerMove = perMove
	return g
}

func samplePerMoveTicket() *Ticket {
	t := *samples["ticket"].value.(*Ticket)
	t.Clock.PerMove = perMove
	return &t
}

// expectFixture checks that a file in testdata and a record are each other's image.
func expectFixture[R Record](t *testing.T, file string, want R, decode func([]byte) (R, error)) {
	t.Helper()
	stored, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := decode(stored); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: %v\n got %+v\nwant %+v", file, err, got, want)
	}
	if !bytes.Equal(encoded(want), stored) {
		t.Errorf("%s is written differently", file)
	}
}

func TestRecordsWithAPerMoveClockOpenWhole(t *testing.T) {
	expectFixture(t, "per-move-match.2", samplePerMoveMatch(), DecodeMatch)
	expectFixture(t, "per-move-group.2", samplePerMoveGroup(), DecodeGroup)
	expectFixture(t, "per-move-ticket.2", samplePerMoveTicket(), DecodeTicket)
}

func TestEachClockHasItsOwnQueue(t *testing.T) {
	seen := map[string]bool{}
	for _, clock := range []match.Clock{
		{Initial: 10_000},
		{Initial: 10_000, Increment: 300},
		{PerMove: match.PerMoveClock{Allowance: 10_000}},
		{PerMove: match.PerMoveClock{Allowance: 10_000, Shrink: 300}},
		{PerMove: match.PerMoveClock{Allowance: 5000, Shrink: 300}},
	} {
		name := (&Ticket{Rules: options, Clock: clock}).QueueName()
		if seen[name] {
			t.Errorf("%+v shares the queue %s", clock, name)
		}
		seen[name] = true
	}
}
