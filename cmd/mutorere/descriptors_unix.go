//go:build unix

package main

import (
	"math"
	"syscall"
)

// descriptorLimit returns how many files the process may open, or 0 if that is
// unknown. Go has already raised it as far as it can.
func descriptorLimit() int {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return 0
	}
	return int(min(limit.Cur, math.MaxInt32))
}
