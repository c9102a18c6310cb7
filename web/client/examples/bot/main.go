// Bot plays one match of Mū Tōrere: bot SERVER [MATCH].
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bot SERVER [MATCH]")
	}
	var request client.Message = client.Seek{}
	if len(os.Args) > 2 {
		request = client.Join{Match: os.Args[2]}
	}
	result, err := play(os.Args[1], request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("over:", result.Reason, result.Winner)
}

// choose is the bot's brain.
func choose(match wire.Match) string {
	return match.Legal[rand.N(len(match.Legal))]
}

func play(server string, request client.Message) (*wire.Result, error) {
	bot, err := client.Connect(context.Background(), client.Config{
		Servers: []string{server},
		Hello:   client.Hello{Name: "Go Bot", Bot: true},
	})
	if err != nil {
		return nil, err
	}
	defer bot.Close()
	if err := bot.Send(request); err != nil {
		return nil, err
	}
	for event := range bot.Events() {
		switch event.Type {
		case "state":
			match := event.State.Match
			if match.Result != nil {
				return match.Result, nil
			}
			if match.Status == "playing" && match.Turn == event.State.You {
				err = bot.Send(client.Move{Ply: len(match.Moves), Move: choose(match)})
			}
		case "error":
			refusal := event.Error
			switch {
			case refusal.Code == wire.CodeStalePly || refusal.Code == wire.CodeNotPlaying: // A newer state is on its way.
			case refusal.Temporary(): // The client tries again.
			default:
				err = refusal
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, bot.Err()
}
