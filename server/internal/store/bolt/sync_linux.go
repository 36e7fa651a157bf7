package bolt

import (
	"os"
	"syscall"
)

// syncData leaves out the file's times, which would cost a second write.
func syncData(file *os.File) error {
	for {
		if err := syscall.Fdatasync(int(file.Fd())); err != syscall.EINTR {
			return os.NewSyscallError("fdatasync", err)
		}
	}
}
