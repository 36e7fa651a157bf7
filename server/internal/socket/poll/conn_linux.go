package poll

import (
	"bytes"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"fortyrace/server/internal/rawio"
)

// epollConn is a socket that an epollPoller watches.
type epollConn struct {
	poller        *epollPoller
	fd            int32
	local, remote net.Addr

	// mu guards the fields below. It is also held for every use of fd, so that
	// no call reaches a later socket that has been given the same number.
	mu sync.Mutex
	// changed wakes a Read or Write that is waiting.
	changed sync.Cond
	parked  Reader
	// unread is input that TryConsume was offered and left.
	unread []byte
	// Epoll reports input only as it arrives, so readable stays set until a read comes up short.
	readable, hungUp, closed bool
}

// notify acts on the events that epoll has reported. It borrows buffer for reading.
func (c *epollConn) notify(events uint32, buffer []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readable = c.readable || events&unix.EPOLLIN != 0
	c.hungUp = c.hungUp || events&(unix.EPOLLRDHUP|unix.EPOLLHUP|unix.EPOLLERR) != 0
	if c.parked != nil {
		c.offerInputLocked(buffer)
	}
	c.wakeLocked()
}

// offerInputLocked reads once, and passes the input to the parked Reader. It releases mu during that
// call, so that the Reader can write, and clears parked, so that a Close meanwhile can't resume the Reader.
func (c *epollConn) offerInputLocked(buffer []byte) {
	n, err := c.readLocked(buffer)
	if err != nil {
		c.hungUp = !errors.Is(err, ErrNoInput)
		return
	}
	reader := c.parked
	c.parked = nil
	c.mu.Unlock()
	used := reader.TryConsume(buffer[:n])
	c.mu.Lock()
	c.parked = reader
	if used < n {
		c.unread = bytes.Clone(buffer[used:n])
	}
}

// wakeLocked wakes any waiting Read or Write, and resumes the parked Reader if a read has something to tell it.
func (c *epollConn) wakeLocked() {
	c.changed.Broadcast()
	if c.parked != nil && (c.unread != nil || c.readable || c.hungUp || c.closed) {
		go c.parked.Resume()
		c.parked = nil
	}
}

func (c *epollConn) Park(reader Reader) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.parked = reader
	c.wakeLocked()
}

func (c *epollConn) TryRead(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.readLocked(p)
}

func (c *epollConn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if n, err := c.readLocked(p); !errors.Is(err, ErrNoInput) {
			return n, err
		}
		c.changed.Wait()
	}
}

func (c *epollConn) readLocked(p []byte) (int, error) {
	switch {
	case c.closed:
		return 0, net.ErrClosed
	case len(p) == 0:
		return 0, nil
	case c.unread != nil:
		n := copy(p, c.unread)
		if c.unread = c.unread[n:]; len(c.unread) == 0 {
			c.unread = nil
		}
		return n, nil
	case !c.readable && !c.hungUp:
		return 0, ErrNoInput
	}
	n, err := rawio.Recv(c.fd, p)
	c.readable = n == len(p)
	switch {
	case errors.Is(err, unix.EAGAIN):
		c.hungUp = false // The hang-up was that of an earlier socket with this number.
		return 0, ErrNoInput
	case n == 0 && err == nil:
		c.hungUp = true
		return 0, io.EOF
	}
	return n, err
}

func (c *epollConn) TryWrite(p []byte) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, _ := c.writeLocked(p)
	return n
}

func (c *epollConn) CanTryWrite() bool { return true }

func (c *epollConn) Write(p []byte) (sent int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for sent < len(p) {
		n, err := c.writeLocked(p[sent:])
		if sent += n; errors.Is(err, unix.EAGAIN) {
			c.changed.Wait()
		} else if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func (c *epollConn) writeLocked(p []byte) (int, error) {
	if c.closed {
		return 0, net.ErrClosed
	}
	return rawio.Send(c.fd, p)
}

func (c *epollConn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return net.ErrClosed
	}
	c.closed = true
	c.wakeLocked()
	return c.poller.remove(c.fd)
}

func (c *epollConn) LocalAddr() net.Addr              { return c.local }
func (c *epollConn) RemoteAddr() net.Addr             { return c.remote }
func (c *epollConn) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (c *epollConn) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (c *epollConn) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
