//go:build unix

package socket

import (
	"net"
	"syscall"
)

// directWriter writes as much as the system takes without waiting. Its state
// is here, not in a closure, so that a write allocates nothing.
type directWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool
	data    []byte
	written int
}

func (d *directWriter) open(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = tcp.SyscallConn() // without it, every write takes the slow way
	}
	d.attempt = func(fd uintptr) bool {
		// The slow way meets any error again, and deals with it.
		d.written = send(fd, d.data)
		return true
	}
}

func (d *directWriter) write(p []byte) int {
	if d.raw == nil {
		return 0
	}
	d.data, d.written = p, 0
	_ = d.raw.Write(d.attempt)
	d.data = nil
	return d.written
}
