package web

import (
	"net"
	"net/url"

	"golang.org/x/net/idna"
)

// withASCIIHost returns an address with its host as browsers send it, so that
// "mū.example" is "xn--m-qna.example". It leaves nil as it is.
func withASCIIHost(address *url.URL) *url.URL {
	if address == nil {
		return nil
	}
	host, err := idna.Lookup.ToASCII(address.Hostname())
	if err != nil {
		return address // an IPv6 address, say, which needs no change
	}
	converted := *address
	converted.Host = host
	if port := address.Port(); port != "" {
		converted.Host = net.JoinHostPort(host, port)
	}
	return &converted
}
