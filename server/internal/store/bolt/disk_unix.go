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
