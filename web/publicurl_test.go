package web_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/mutorere/mutorere/web"
)

func TestAPublicAddressIsKnownAsBrowsersWriteIt(t *testing.T) {
	t.Parallel()
	for given, origin := range map[string]string{
		"https://mū.example/kēmu/":      "https://xn--m-qna.example",
		"https://MŪ.example:8443/kēmu/": "https://xn--m-qna.example:8443",
		"http://[::1]:8080/kēmu/":       "http://[::1]:8080",
	} {
		public, err := url.Parse(given)
		if err != nil {
			t.Fatal(err)
		}
		s := embedded(t, settings{web: web.Config{PublicURL: public}})
		link := origin + "/k%C4%93mu/m/k3f9x2m7qa"
		same(s, "a QR code under "+given, s.fetch(0, "/qr.svg?link="+url.QueryEscape(link)).status, http.StatusOK)
		same(s, "a socket under "+given, s.handshake("", "Host", "upstream:8080", "Origin", origin), http.StatusSwitchingProtocols)
	}
}
