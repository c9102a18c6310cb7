package redisstore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
)

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// dialEachHost returns a dialler for a Redis of several hosts, or nil if it has no TLS.
//
// The library expects every certificate to name the first host in the URL. That suits
// hosts that share a certificate. One that has its own is checked against its own name.
func dialEachHost(shared *tls.Config) dialFunc {
	if shared == nil {
		return nil
	}
	own := shared.Clone()
	own.ServerName = "" // so that it is taken from the address
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: dialTimeout}, Config: shared}
		conn, err := dialer.DialContext(ctx, network, address)
		if _, wrongName := errors.AsType[x509.HostnameError](err); wrongName {
			dialer.Config = own
			return dialer.DialContext(ctx, network, address)
		}
		return conn, err
	}
}
