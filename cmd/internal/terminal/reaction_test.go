package terminal_test

import (
	"testing"

	"github.com/mutorere/mutorere/cmd/internal/servetest"
	"github.com/mutorere/mutorere/web/client"
)

func TestAReactionIsShownInWords(t *testing.T) {
	t.Parallel()
	server := servetest.Start(t)
	friend, err := client.Dial(t.Context(), server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Drop()
	_, _ = friend.Send(t.Context(), client.Hello{}), friend.Send(t.Context(), client.Create{Side: "black"})
	event, err := friend.Await(t.Context(), "state")
	if err != nil {
		t.Fatal(err)
	}
	player := sit(t, server.URL, t.TempDir(), client.Join{Match: event.State.Match.ID})
	player.shows(`8 \(B\)`)
	_ = friend.Send(t.Context(), client.React{Say: "good_move"})
	player.shows("Black says: Good move!")
}
