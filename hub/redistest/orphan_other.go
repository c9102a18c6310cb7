//go:build !linux

package redistest

import "os/exec"

// EndWithTest does nothing here, since only Linux ties a process to its parent.
func EndWithTest(*exec.Cmd) {}
