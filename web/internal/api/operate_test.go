package api

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestWhoHasOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		" 0123456789ABCDEF01234567\n": "0123456789abcdef01234567",
		"192.0.2.7":                   "192.0.2.7/32",
		"192.0.2.7/24":                "192.0.2.0/24",
		"::ffff:192.0.2.7":            "192.0.2.7/32",
		"[2001:DB8::1]":               "2001:db8::/64",
		"2001:db8::/48":               "2001:db8::/48",
		"":                            "",
		"0.0.0.0/0":                   "",
		"192.0.2.0/33":                "",
		"Calm Kea":                    "",
	} {
		if got, err := parseWho(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q and %v, not %q", typed, got, err, want)
		}
	}
}

func TestAWebPageCannotGiveAnOrder(t *testing.T) {
	a := &API{config: Config{Log: slog.New(slog.DiscardHandler)}}
	for _, c := range []struct {
		header, value string
		carriedOut    bool
	}{
		{"Accept", "*/*", true},
		{"Origin", "http://example.com", false}, // the request's own host
		{"Origin", "null", false},
		{"Sec-Fetch-Site", "same-origin", false},
		{"Content-Type", "text/plain", false},
	} {
		r := httptest.NewRequest(http.MethodPost, "/admin/announce", strings.NewReader(`{"text":"x"}`))
		r.Header.Set("Content-Type", "application/json")
		r.Header.Set(c.header, c.value)
		carriedOut := false
		a.takeOrder(func(order) (any, error) {
			carriedOut = true
			return nil, nil
		}).ServeHTTP(httptest.NewRecorder(), r)
		if carriedOut != c.carriedOut {
			t.Errorf("with %s: %s, carried out is %t", c.header, c.value, carriedOut)
		}
	}
}
