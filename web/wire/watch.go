package wire

// Outlook is how a match stands with perfect play. It counts the move limit, and
// leaves out repetition.
type Outlook struct {
	// Value is "win", "draw" or "loss", for the side to move.
	Value string `json:"value"`
	// Distance counts both sides' moves up to the block. It is nil in a draw.
	Distance *int `json:"distance"`
	// Safe counts the legal moves that keep Value.
	Safe int `json:"safe"`
	// Slips are the indexes in Match.Moves of the moves that lowered their mover's value.
	Slips []int `json:"slips"`
}

// Reaction is one of the fixed things that a player can say.
type Reaction struct {
	Match string `json:"match"`
	// Say is "hello", "good_move", "oops", "thanks" or "good_game".
	Say string `json:"say"`
	// By is "white" or "black".
	By string `json:"by"`
}
