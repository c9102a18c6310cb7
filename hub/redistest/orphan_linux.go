package redistest

import (
	"os/exec"
	"syscall"
)

// EndWithTest has a command killed even if the tests time out and never clean up.
func EndWithTest(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
