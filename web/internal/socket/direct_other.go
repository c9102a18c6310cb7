//go:build !unix

package socket

import "net"

// directWriter takes nothing on systems with no write that does not wait, so
// every write goes by the connection's goroutine.
type directWriter struct{}

func (directWriter) open(net.Conn) {}

func (directWriter) write([]byte) int { return 0 }
