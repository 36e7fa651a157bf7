package rawio

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Recv reads from a socket. It fails with EAGAIN instead of waiting.
func Recv(fd int32, p []byte) (int, error) { return transfer(unix.SYS_RECVFROM, fd, p, 0) }

// Send writes to a socket as much as the kernel takes. It fails with EAGAIN instead of waiting.
func Send(fd int32, p []byte) (int, error) {
	return transfer(unix.SYS_SENDTO, fd, p, unix.MSG_NOSIGNAL)
}

// transfer calls recvfrom or sendto, which skip the checks that read and write make for files.
func transfer(call uintptr, fd int32, p []byte, flags uintptr) (int, error) {
	n, _, errno := unix.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags|unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
