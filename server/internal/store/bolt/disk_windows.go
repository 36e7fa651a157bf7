package bolt

import (
	"errors"
	"math"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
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

// lockedByte lies far past any file's end, because Windows keeps others from reading what is locked.
func lockedByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: math.MaxInt32} }

// lockFile returns ErrInUse if another process has locked the file.
func lockFile(file *os.File) error {
	err := windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, lockedByte())
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrInUse
	}
	return os.NewSyscallError("LockFileEx", err)
}

// unlockFile is needed beside closing, after which Windows takes its time to drop a lock.
func unlockFile(file *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, lockedByte())
}

// copyOwner has nothing to do: new files take their folder's permissions.
func copyOwner(string, ...string) {}
