package client

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/mutorere/mutorere/web/wire"
)

func TestAServerMayBeNamedAsPeopleWriteIt(t *testing.T) {
	for server, want := range map[string]string{
		"localhost:8080":                "http://localhost:8080/ws",
		"[::1]:8080":                    "http://[::1]:8080/ws",
		"https://example.org/games/mt/": "https://example.org/games/mt/ws",
		"https://example.org/ws?a=b#c":  "https://example.org/ws/ws",
		"wss://example.org/games/mt/ws": "wss://example.org/games/mt/ws",
		"ws://example.org":              "ws://example.org/ws",
		"ftp://example.org":             "",
		"http://":                       "",
		"":                              "",
	} {
		if got, err := socketURL(server); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v; want %q", server, got, err, want)
		}
	}
}

func TestMessagesLeaveOutWhatTakesADefault(t *testing.T) {
	for want, message := range map[string]Message{
		`{"type":"seek"}`:                                     Seek{},
		`{"type":"move","ply":0,"move":"4-0"}`:                Move{Move: "4-0"},
		`{"type":"ping","ref":"\"\n"}`:                        WithRef("\"\n", WithRef("old", Ping{})),
		`{"type":"create","ref":"r","takeover":false}`:        WithRef("r", Create{Takeover: new(false)}),
		`{"type":"host","rules":{"points":6,"repetition":0}}`: Host{Rules: wire.Rules{Points: 6}},
		`{not JSON`: Raw(`{not JSON`),
	} {
		if got, err := encode(message); string(got) != want || err != nil {
			t.Errorf("%#v gave %s, %v; want %s", message, got, err, want)
		}
	}
}

func TestARefusedHandshakeKeepsItsStatusAndCause(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, `{"message":"Not `+r.Host+` from `+r.Header.Get("Origin")+`."}`, http.StatusForbidden)
	}))
	defer server.Close()
	dialer := Dialer{HTTPClient: server.Client(), Header: http.Header{"Origin": {"there"}, "Host": {"here"}}}
	_, err := dialer.Dial(t.Context(), server.URL)
	if got, _ := errors.AsType[*HandshakeError](err); got == nil || *got != (HandshakeError{403, "Not here from there."}) {
		t.Errorf("got %v", err)
	}
}
