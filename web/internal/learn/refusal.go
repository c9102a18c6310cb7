package learn

import (
	"fmt"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

// MoveError is a refusal of one of a game's written moves, with its place.
type MoveError struct {
	match.Refusal
	Place
}

func (e *MoveError) Unwrap() error { return e.Refusal }

// Place says where a written game went wrong.
type Place struct {
	// Ply counts the moves before the one at fault.
	Ply int `json:"ply"`
	// Token is the text at fault, and Line its line in a pasted text, from 1.
	Token string `json:"token,omitempty"`
	Line  int    `json:"line,omitempty"`
	// Fits is a rule set under which every move of a pasted text is legal.
	Fits *wire.Rules `json:"fits,omitempty"`
}

func badMessage(format string, args ...any) match.Refusal {
	return match.Refusal{Code: wire.CodeBadMessage, Message: fmt.Sprintf(format, args...)}
}

func badRules(err error) match.Refusal {
	return match.Refusal{Code: wire.CodeBadRules, Message: err.Error()}
}
