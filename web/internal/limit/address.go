package limit

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// IPv6Site is the prefix that one household or classroom is given.
const IPv6Site = 64

// address returns whom a request counts against: the last hop that is not a
// trusted proxy. Anything before that in X-Forwarded-For came from the client,
// and could be forged.
func address(r *http.Request, proxies []netip.Prefix) netip.Prefix {
	addr, _ := parseHop(r.RemoteAddr) // clients with no IP address all count as one
	if trusted(addr, proxies) {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		for _, hop := range slices.Backward(hops) {
			next, ok := parseHop(hop)
			if !ok {
				break
			}
			addr = next
			if !trusted(addr, proxies) {
				break
			}
		}
	}
	return networkOf(addr)
}

func networkOf(addr netip.Addr) netip.Prefix {
	prefix, _ := addr.Prefix(min(addr.BitLen(), IPv6Site)) // never out of range
	return prefix
}

func trusted(addr netip.Addr, proxies []netip.Prefix) bool {
	return slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// parseHop takes an address with or without a port, as proxies differ.
func parseHop(hop string) (netip.Addr, bool) {
	hop = strings.TrimSpace(hop)
	addr, err := netip.ParseAddr(strings.Trim(hop, "[]"))
	if err != nil {
		withPort, portErr := netip.ParseAddrPort(hop)
		addr, err = withPort.Addr(), portErr
	}
	return addr.Unmap().WithZone(""), err == nil
}
