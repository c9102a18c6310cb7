//go:build !windows

package wsconn

// Go opens sockets in non-blocking mode, so a plain write to one never waits.
const canWriteWithoutWaiting = true

type descriptor = int
