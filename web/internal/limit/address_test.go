package limit

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestARequestCountsAgainstTheLastHopThatIsNotTrusted(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fd00::/8")}
	for _, c := range []struct {
		name, peer string
		forwarded  []string
		want       string
	}{
		{"no proxy", "192.0.2.1:5000", nil, "192.0.2.1/32"},
		{"a header from a stranger", "192.0.2.1:5000", []string{"192.0.2.9"}, "192.0.2.1/32"},
		{"one proxy", "10.0.0.1:5000", []string{"192.0.2.1"}, "192.0.2.1/32"},
		{"two proxies and the client's own say", "10.0.0.1:5000", []string{"192.0.2.9, 192.0.2.1,10.0.0.2"}, "192.0.2.1/32"},
		{"a header on two lines", "10.0.0.1:5000", []string{"192.0.2.9", "192.0.2.1"}, "192.0.2.1/32"},
		{"a proxy that says nothing", "10.0.0.1:5000", nil, "10.0.0.1/32"},
		{"a hop that is no address", "10.0.0.1:5000", []string{"192.0.2.9, unknown"}, "10.0.0.1/32"},
		{"a client on the proxies' network", "10.0.0.1:5000", []string{"10.0.0.7"}, "10.0.0.7/32"},
		{"a port", "10.0.0.1:5000", []string{"192.0.2.1:443"}, "192.0.2.1/32"},
		{"IPv4 within IPv6", "[::ffff:10.0.0.1]:5000", []string{"::ffff:192.0.2.1"}, "192.0.2.1/32"},
		{"IPv6", "[2001:db8:1:2:3:4:5:6]:5000", nil, "2001:db8:1:2::/64"},
		{"IPv6 in brackets", "[fd00::1]:5000", []string{"[2001:db8::1]"}, "2001:db8::/64"},
		{"IPv6 with a port and a zone", "[fd00::1%eth0]:5000", []string{"[2001:db8::1]:443"}, "2001:db8::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := address(r, proxies).String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
