package poll

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These system calls never wait, so they are made raw, for the reason that package rawio gives.

// readyEvents fills events with those that epoll has now, and returns their number.
func readyEvents(epoll int, events []unix.EpollEvent) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0 // With no timeout, it fails only for a wrong argument.
	}
	return int(n)
}

// setTimer makes a timerfd readable after d. The call fails only for a wrong argument.
func setTimer(fd uintptr, d time.Duration) {
	spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(d))}
	_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, fd, 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0)
}
