package main

import (
	"log/slog"
	"runtime"

	"github.com/mutorere/mutorere/web"
)

// fitDescriptors lowers the limits on connections to what the process may open.
// A limit of zero means that the system has none.
func fitDescriptors(c *web.Config, limit int, log *slog.Logger) {
	if limit == 0 {
		return
	}
	// The store's pool of connections grows with the cores. The admin port and files take the rest.
	own := min(limit/4, 64+10*runtime.GOMAXPROCS(0))
	c.MaxConnections = limit - own
	forHTTP := min(c.MaxConnections/4, 1024)
	sockets := c.MaxConnections - forHTTP
	if c.MaxSockets != 0 && c.MaxSockets <= sockets {
		return
	}
	c.MaxSockets = sockets
	c.SocketsPerAddress = min(c.SocketsPerAddress, sockets*3/4)
	log.Warn("--max-sockets is lowered to fit the limit on file descriptors; raise that with ulimit -n or LimitNOFILE",
		"descriptors", limit, "max-sockets", c.MaxSockets, "sockets-per-address", c.SocketsPerAddress)
}
