//go:build unix && !(linux && (amd64 || arm64))

package socket

import "syscall"

func send(fd uintptr, p []byte) int {
	n, _ := syscall.Write(int(fd), p)
	return max(0, n)
}
