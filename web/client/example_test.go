package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/internal/webtest"
)

// A Client opens against the AI, and resigns after its reply.
func ExampleConnect() {
	server, stop := webtest.Example() // Yours might be "https://example.org/".
	defer stop()

	player, err := client.Connect(context.Background(), client.Config{
		Servers: []string{server},
		Hello:   client.Hello{Name: "Aroha"},
	})
	check(err)
	defer player.Close()

	check(player.Send(client.Create{AI: "hard", Side: "white"}))
	for event := range player.Events() {
		if event.State == nil {
			continue
		}
		switch match := event.State.Match; {
		case match.Result != nil:
			fmt.Println(match.Moves, match.Result.Winner, "wins")
			return
		case len(match.Moves) == 0:
			check(player.Send(client.Move{Ply: 0, Move: "4-0"}))
		case len(match.Moves) == 2:
			check(player.Send(client.Resign{}))
		}
	}
	// Output: [4-0 5-4] black wins
}

// A Conn shows exactly what the server says, refusals included.
func ExampleDial() {
	server, stop := webtest.Example()
	defer stop()

	ctx := context.Background()
	conn, err := client.Dial(ctx, server)
	check(err)
	defer conn.Close()

	check(conn.Send(ctx, client.Hello{}))
	check(conn.Send(ctx, client.Create{Side: "both"}))
	check(conn.Send(ctx, client.WithRef("first try", client.Move{Ply: 0, Move: "2-0"})))
	event, err := conn.Await(ctx, "error")
	check(err)
	fmt.Printf("%s: %s, %s\n", event.Error.Ref, event.Error.Code, event.Error.Reason)
	// Output: first try: illegal_move, centre_rule
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
