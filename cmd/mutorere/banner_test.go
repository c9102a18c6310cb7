package main

import (
	"net"
	"testing"
)

func TestTheBannerNamesTheAddressesThatABrowserCanOpen(t *testing.T) {
	var interfaces []net.Addr
	for _, ip := range []string{"127.0.0.1", "192.168.1.20", "203.0.113.5", "fd00::1"} {
		interfaces = append(interfaces, &net.IPNet{IP: net.ParseIP(ip)})
	}
	for listening, want := range map[string]string{
		"::1": "Play Mū Tōrere at http://[::1]:8080\n",
		"::":  "Play Mū Tōrere at http://127.0.0.1:8080\nOn your network: http://192.168.1.20:8080\n",
	} {
		if got := banner(&net.TCPAddr{IP: net.ParseIP(listening), Port: 8080}, interfaces); got != want {
			t.Errorf("on %s it is %q, want %q", listening, got, want)
		}
	}
}
