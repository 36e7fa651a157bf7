//go:build unix

package server

import (
	"math"
	"syscall"
)

// descriptorLimit returns how many files the process may have open, which Go has raised as far as it can, or 0 if that is unknown.
func descriptorLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return 0
	}
	return int(min(limit.Cur, math.MaxInt32/8))
}
