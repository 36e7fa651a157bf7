package poll

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// epollPoller is an epoll instance and the goroutine that serves it. While the server is quiet, that
// goroutine polls as soon as anything arrives. While it is busy, the caller of Gather polls at intervals.
//
// A poll holds pollMu throughout, and so does every call of a Reader's TryConsume.
// The order of the locks is pollMu, then a connection's mu, then mu.
type epollPoller struct {
	epoll      int
	stop, done chan struct{}

	// busy is the verdict of the latest poll.
	busy atomic.Bool
	// gathered is set by Gather, and cleared by the poller's goroutine each time that it checks.
	gathered atomic.Bool
	// becameQuiet tells the poller's goroutine that Gather has found the server quiet again.
	becameQuiet chan struct{}
	// Only the caller of Gather waits on timer and uses gatheredAt.
	timer      timer
	gatheredAt time.Time

	pollMu      sync.Mutex
	load        loadMeter
	events      [256]unix.EpollEvent
	input       [512]byte
	epollClosed bool

	mu sync.Mutex
	// conns is indexed by file descriptor.
	conns []*epollConn
	// wakeFile is a duplicate of epoll that Go's own poller watches, to wake the poller's goroutine
	// when there are events. It is closed while the server is busy, so that arrivals wake no thread.
	wakeFile *os.File
	closed   bool
}

// New starts the epoll Poller, or returns Plain if the system refuses what that needs.
func New() Poller {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return Plain{}
	}
	p := &epollPoller{epoll: epoll, stop: make(chan struct{}), done: make(chan struct{}), becameQuiet: make(chan struct{}, 1)}
	if unix.SetNonblock(epoll, true) != nil || p.timer.open() != nil {
		_ = unix.Close(epoll) // It was never used.
		return Plain{}
	}
	p.load.windowStart = time.Now()
	go p.run()
	return p
}

func (p *epollPoller) Close() {
	p.mu.Lock()
	wasClosed := p.closed
	p.closed = true
	p.mu.Unlock()
	if wasClosed {
		return
	}
	close(p.stop)
	p.closeWakeFile()
	p.timer.close()
	<-p.done
	p.pollMu.Lock()
	defer p.pollMu.Unlock()
	p.epollClosed = true
	_ = unix.Close(p.epoll) // Nothing is left to watch.
}

// Adopt falls back on a plain connection if epoll can't take this one.
func (p *epollPoller) Adopt(original net.Conn) Conn {
	fd, err := duplicate(original)
	if err != nil {
		return Plain{}.Adopt(original)
	}
	c := &epollConn{poller: p, fd: int32(fd), local: original.LocalAddr(), remote: original.RemoteAddr(), readable: true}
	c.changed.L = &c.mu

	p.mu.Lock()
	defer p.mu.Unlock()
	wanted := unix.EpollEvent{Fd: c.fd, Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET}
	if p.closed || unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &wanted) != nil {
		_ = unix.Close(fd) // The original still holds the socket.
		return Plain{}.Adopt(original)
	}
	p.conns = append(p.conns, make([]*epollConn, max(0, fd+1-len(p.conns)))...)
	p.conns[fd] = c
	original.Close() // This takes the socket out of Go's poller.
	return c
}

// duplicate returns a second file descriptor for a connection's socket.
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

// remove stops watching a socket, and closes it.
func (p *epollPoller) remove(fd int32) error {
	p.mu.Lock()
	p.conns[fd] = nil
	p.mu.Unlock()
	return errors.Join(unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, int(fd), nil), unix.Close(int(fd)))
}

// openWakeFile returns nil if the poller has closed, or the process has run out of files.
func (p *epollPoller) openWakeFile() *os.File {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	if fd, err := unix.FcntlInt(uintptr(p.epoll), unix.F_DUPFD_CLOEXEC, 0); err == nil {
		p.wakeFile = os.NewFile(uintptr(fd), "epoll")
	}
	return p.wakeFile
}

func (p *epollPoller) closeWakeFile() {
	p.mu.Lock()
	file := p.wakeFile
	p.wakeFile = nil
	p.mu.Unlock()
	// Closing waits for a poll under way, which takes mu. Closing a nil file only returns an error.
	file.Close()
}
