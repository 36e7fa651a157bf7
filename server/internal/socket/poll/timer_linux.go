package poll

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// timer is a timerfd, since Go's own timers wake twice for a wait as short as pollInterval.
type timer struct {
	file *os.File
	raw  syscall.RawConn
}

func (t *timer) open() error {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	if err != nil {
		return err
	}
	t.file = os.NewFile(uintptr(fd), "timer")
	// Setting a deadline fails if Go's poller has refused the file.
	if err = t.file.SetDeadline(time.Time{}); err == nil {
		t.raw, err = t.file.SyscallConn()
	}
	if err != nil {
		t.close()
	}
	return err
}

func (t *timer) close() { t.file.Close() }

// waitUntil returns at the given time, or with an error once the timer is closed.
func (t *timer) waitUntil(when time.Time) error {
	return t.raw.Read(func(fd uintptr) bool {
		left := time.Until(when)
		if left > 0 {
			setTimer(fd, left)
		}
		return left <= 0
	})
}
