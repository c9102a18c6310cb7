package client

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/mutorere/mutorere/web/wire"
)

func TestARouteLiesBesideTheSocket(t *testing.T) {
	for server, want := range map[string]string{
		"localhost:8080":                "http://localhost:8080/api/me",
		"https://example.org/games/mt/": "https://example.org/games/mt/api/me",
		"wss://example.org/mt/ws?a=b":   "https://example.org/mt/api/me",
		"ws://example.org/ws#c":         "http://example.org/api/me",
	} {
		if got, err := routeURL(server, "api/me"); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", server, got, err, want)
		}
	}
}

func TestARequestHasTheDialersHeadersAndReturnsItsRefusal(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen := r.Method + " " + r.Host + r.URL.Path + " " + r.Header.Get("Origin") + " " + r.Header.Get("Authorization")
		http.Error(w, `{"code":"not_found","message":"`+seen+`"}`, http.StatusNotFound)
	}))
	defer server.Close()
	dialer := Dialer{HTTPClient: server.Client(), Header: http.Header{"Origin": {"there"}, "Host": {"here"}}}
	eraseErr := dialer.Erase(t.Context(), server.URL, "secret")
	_, latestErr := dialer.Latest(t.Context(), server.URL, "k3f9x2m7qa")
	for want, err := range map[string]error{
		"DELETE here/api/me there Bearer secret":        eraseErr,
		"GET here/api/matches/k3f9x2m7qa/latest there ": latestErr,
	} {
		if got, _ := errors.AsType[*wire.Error](err); got == nil || got.Message != want {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
}
