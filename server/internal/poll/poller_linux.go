package poll

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// Poller is an epoll instance and the goroutine that serves it.
type Poller struct {
	epoll int
	watch
	stop, done chan struct{}

	mu sync.Mutex
	// conns is indexed by file descriptor.
	conns []*conn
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
	p := &Poller{epoll: epoll, stop: make(chan struct{}), done: make(chan struct{})}
	p.calm = make(chan struct{}, 1)
	if unix.SetNonblock(epoll, true) != nil || p.timer.open() != nil {
		_ = unix.Close(epoll) // It was never used.
		return &Poller{closed: true}
	}
	go p.run()
	return p
}

// Close stops the Poller. Its Conns must be closed first.
func (p *Poller) Close() {
	p.mu.Lock()
	was := p.closed
	p.closed = true
	p.mu.Unlock()
	if was {
		return
	}
	close(p.stop)
	p.hangBell(false)
	p.timer.close()
	<-p.done
	p.looking.Lock()
	defer p.looking.Unlock()
	p.over = true
	_ = unix.Close(p.epoll) // Nothing is left to watch.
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
	wanted := unix.EpollEvent{Fd: c.fd, Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET}
	if p.closed || unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &wanted) != nil {
		_ = unix.Close(fd) // The original still holds the socket.
		return newPlain(original)
	}
	p.conns = append(p.conns, make([]*conn, max(0, fd+1-len(p.conns)))...)
	p.conns[fd] = c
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
	p.conns[fd] = nil
	p.mu.Unlock()
	return errors.Join(unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, int(fd), nil), unix.Close(int(fd)))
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
