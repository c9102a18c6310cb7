package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/mutorere/mutorere/web/wire"
)

// refusal is an error answer.
type refusal struct {
	status int
	wire.Error
	// Ply counts the moves before the one at fault.
	Ply *int `json:"ply,omitempty"`
	// Token is the text at fault, and Line its line in a pasted text, from 1.
	Token string `json:"token,omitempty"`
	Line  int    `json:"line,omitempty"`
	// Fits is a rule set under which every move of a pasted text is legal.
	Fits *wire.Rules `json:"fits,omitempty"`
}

func refuse(status int, code, message string) *refusal {
	return &refusal{status: status, Error: wire.Error{Code: code, Message: message}}
}

func badMessage(format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, wire.CodeBadMessage, fmt.Sprintf(format, args...))
}

func badRules(err error) *refusal {
	return refuse(http.StatusBadRequest, wire.CodeBadRules, err.Error())
}

// decode reads a JSON body; example shows the sender what was expected.
func decode(r *http.Request, into any, example string) *refusal {
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(http.StatusRequestEntityTooLarge, wire.CodeBadMessage, fmt.Sprintf("That is too long: the limit is %d KiB.", maxBody>>10))
	}
	if err != nil || json.Unmarshal(body, into) != nil {
		return badMessage("The body must be JSON like %s.", example)
	}
	return nil
}
