package bolt

import (
	"strings"
	"syscall"
)

const (
	errorHandleDiskFull syscall.Errno = 39
	errorDiskFull       syscall.Errno = 112
)

// diskFull goes by the text, because bbolt does not wrap every cause.
func diskFull(err error) bool {
	return strings.Contains(err.Error(), errorDiskFull.Error()) || strings.Contains(err.Error(), errorHandleDiskFull.Error())
}

// syncDir has nothing to do: Windows cannot sync a directory.
func syncDir(string) error { return nil }
