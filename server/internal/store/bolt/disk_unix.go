//go:build !windows

package bolt

import (
	"errors"
	"os"
	"strings"
	"syscall"
)

// diskFull goes by the text, because bbolt does not wrap every cause.
func diskFull(err error) bool {
	for _, cause := range []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG} {
		if strings.Contains(err.Error(), cause.Error()) {
			return true
		}
	}
	return false
}

// syncDir makes the names of new files durable, where the file system can.
func syncDir(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// lockFile returns ErrInUse if another process has locked the file.
func lockFile(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrInUse
	}
	return os.NewSyscallError("flock", err)
}

// unlockFile is needed beside closing, since a child process shares the lock from its fork until its exec.
func unlockFile(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN) }

// copyOwner gives files the owner of a model, so that a command run by root leaves
// nothing that the server cannot open. Anyone else owns their files already.
func copyOwner(model string, paths ...string) {
	var stat syscall.Stat_t
	if syscall.Stat(model, &stat) == nil {
		for _, path := range paths {
			_ = os.Lchown(path, int(stat.Uid), int(stat.Gid))
		}
	}
}
