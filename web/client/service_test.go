package client_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/internal/webtest"
)

func TestEachMoveIsSentOnceByTheCallerAndPlayedOnceThoughSocketsBreak(t *testing.T) {
	server := webtest.Start(t)
	player, err := client.Connect(t.Context(), client.Config{Servers: []string{"127.0.0.1:0", server.URL}})
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	check(player.Send(client.Create{Side: "both"}))
	game, sent, version := []string{"4-0", "5-4", "0-5"}, 0, int64(0)
	for timeout := time.After(time.Minute); ; {
		var event client.Event
		select {
		case event = <-player.Events():
		case <-timeout:
			t.Fatalf("move %d never came back", sent)
		}
		if event.Error != nil || event.State != nil && event.State.Match.Version < version {
			t.Fatalf("after version %d came %s", version, event.Raw)
		}
		if event.State == nil || len(event.State.Match.Moves) < sent {
			continue
		}
		if version = event.State.Match.Version; !slices.Equal(event.State.Match.Moves, game[:sent]) {
			t.Fatalf("the moves are %v", event.State.Match.Moves)
		}
		if sent == len(game) {
			return
		}
		// The first break loses the move, and the second races with its answer.
		if sent == 0 {
			server.Cut()
		}
		check(player.Send(client.Move{Ply: sent, Move: game[sent]}))
		if sent++; sent == 2 {
			server.Cut()
		}
	}
}
