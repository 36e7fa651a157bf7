package poll

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Poller is an epoll instance and the goroutine that serves it.
type Poller struct {
	epoll int
	// timer is a timerfd, since Go's own timers wake twice for a wait of this length.
	timer *os.File
	done  chan struct{}
	round atomic.Pointer[round]

	mu    sync.Mutex
	conns map[int32]*conn
	// bell is a copy of epoll that Go's poller watches, and so wakes a thread for. A busy Poller has none.
	bell   *os.File
	closed bool
}

// New starts a Poller. If the system refuses one, its Conns are ordinary connections.
func New() *Poller {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return &Poller{closed: true}
	}
	timer, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK)
	p := &Poller{epoll: epoll, timer: os.NewFile(uintptr(timer), "timer"), done: make(chan struct{}), conns: map[int32]*conn{}}
	if errors.Join(err, unix.SetNonblock(epoll, true), p.timer.SetDeadline(time.Time{})) != nil {
		p.timer.Close()
		_ = unix.Close(epoll) // It was never used.
		return &Poller{closed: true}
	}
	go p.run(timer)
	return p
}

// Close stops the Poller. Its Conns must be closed first.
func (p *Poller) Close() {
	p.mu.Lock()
	was := p.closed
	p.closed = true
	p.mu.Unlock()
	if !was {
		p.hangBell(false)
		p.timer.Close()
		<-p.done
		_ = unix.Close(p.epoll) // Nothing is left to watch.
	}
}

// Adopt takes a connection over. Only the Conn may be used from then on.
func (p *Poller) Adopt(original net.Conn) Conn {
	fd, err := duplicate(original)
	if err != nil {
		return newPlain(original)
	}
	c := &conn{poller: p, fd: int32(fd), local: original.LocalAddr(), remote: original.RemoteAddr(), readable: true}
	c.changed.L = &c.mu

	p.mu.Lock()
	defer p.mu.Unlock()
	watch := unix.EpollEvent{Fd: c.fd, Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET}
	if p.closed || unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &watch) != nil {
		_ = unix.Close(fd) // The original still holds the socket.
		return newPlain(original)
	}
	p.conns[c.fd] = c
	original.Close() // This takes the socket out of Go's poller.
	return c
}

func duplicate(conn net.Conn) (fd int, err error) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return 0, err
	}
	closed := raw.Control(func(original uintptr) { fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(closed, err)
}

func (p *Poller) forget(fd int32) error {
	p.mu.Lock()
	delete(p.conns, fd)
	p.mu.Unlock()
	return errors.Join(unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, int(fd), nil), unix.Close(int(fd)))
}

// run waits for the bell while the server is quiet, and for the timer while it is busy.
func (p *Poller) run(timerFD int) {
	defer close(p.done)
	defer func() { p.round.Swap(nil).end() }()
	var (
		pace   pacer
		events = make([]unix.EpollEvent, 256)
	)
	for {
		if !pace.busy {
			// If this fails, as it does when files run out, the timer stands in.
			_ = await(p.hangBell(true), func() bool { return p.dispatch(events, &pace) })
			p.hangBell(false)
		}
		ticks := 0
		if await(p.timer, func() bool {
			setTimer(timerFD, gap)
			ticks++
			return ticks > 1 && !p.dispatch(events, &pace)
		}) != nil {
			return
		}
	}
}

// await calls done at once, and then whenever the file has news, until it reports true or the file is closed.
func await(file *os.File, done func() bool) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	return raw.Read(func(uintptr) bool { return done() })
}

// hangBell replaces the bell with a new one, or with none.
func (p *Poller) hangBell(wanted bool) (bell *os.File) {
	p.mu.Lock()
	if wanted && !p.closed {
		if fd, err := unix.FcntlInt(uintptr(p.epoll), unix.F_DUPFD_CLOEXEC, 0); err == nil {
			bell = os.NewFile(uintptr(fd), "epoll")
		}
	}
	old := p.bell
	p.bell = bell
	p.mu.Unlock()
	old.Close() // A nil file only reports an error.
	return bell
}

// dispatch tells every connection that has news, and reports whether the server is busy.
func (p *Poller) dispatch(events []unix.EpollEvent, pace *pacer) bool {
	var r *round
	if pace.busy {
		r = newRound()
		defer r.leave()
	}
	p.round.Swap(r).end()
	for n := len(events); n == len(events); {
		n = pollNow(p.epoll, events)
		for _, event := range events[:n] {
			p.mu.Lock()
			c := p.conns[event.Fd]
			p.mu.Unlock()
			if event.Events&unix.EPOLLIN != 0 {
				pace.note(event.Fd)
			}
			if c != nil {
				c.notify(event.Events, r)
			}
		}
	}
	return pace.judge(time.Now())
}

// The system calls of this package never wait. Made raw, they don't wake the runtime's monitor thread in case they do.

func pollNow(epoll int, events []unix.EpollEvent) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0 // With no timeout, it fails only for a wrong argument.
	}
	return int(n)
}

func setTimer(fd int, d time.Duration) {
	spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(d))}
	_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(fd), 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0) // It too.
}

// transfer receives or sends on a socket, which skips the checks that read and write make for files.
func transfer(call uintptr, fd int32, p []byte, flags uintptr) (int, error) {
	n, _, errno := unix.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags|unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
