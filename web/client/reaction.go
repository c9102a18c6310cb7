package client

// React says "hello", "good_move", "oops", "thanks" or "good_game" to all who follow
// the match. A Client does not repeat it.
type React struct {
	Match string `json:"match,omitempty"`
	Say   string `json:"say"`
}

func (React) kind() string { return "react" }
