package terminal

import "github.com/mutorere/mutorere/web/wire"

var sayings = map[string]string{
	"hello": "Kia ora!", "good_move": "Good move!", "oops": "Oops!", "thanks": "Thanks!", "good_game": "Good game!",
}

// hear shows a reaction, unless it is one that only a later release knows.
func (g *game) hear(reaction *wire.Reaction) {
	if words, known := sayings[reaction.Say]; known {
		g.note(title(reaction.By) + " says: " + words)
	}
}
