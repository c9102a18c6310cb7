// Package reply writes the JSON answers of the HTTP API.
package reply

import (
	"encoding/json"
	"net/http"

	"github.com/mutorere/mutorere/web/wire"
)

// JSON answers with v. It is not to be cached, unless the caller has already
// set Cache-Control.
func JSON(w http.ResponseWriter, status int, v any) {
	body, err := json.Marshal(v)
	if err != nil {
		w.Header().Del("Cache-Control")
		Error(w, http.StatusInternalServerError, &wire.Error{Code: wire.CodeUnavailable, Message: "The answer could not be encoded."})
		return
	}
	header := w.Header()
	header.Set("Content-Type", "application/json")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "no-store")
	}
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // fails only when the client has gone
}

// Error answers with a refusal.
func Error(w http.ResponseWriter, status int, e *wire.Error) { JSON(w, status, e) }
