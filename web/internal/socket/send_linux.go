//go:build amd64 || arm64

package socket

import (
	"syscall"
	"unsafe"
)

// send does not tell the scheduler of a call that cannot block. A write often
// lasts long enough for the runtime to hand its work to another thread.
func send(fd uintptr, p []byte) int {
	//nolint:gosec // the kernel reads len(p) bytes
	n, _, errno := syscall.RawSyscall6(syscall.SYS_SENDTO, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), syscall.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}
