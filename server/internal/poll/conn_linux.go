package poll

import (
	"bytes"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// conn is a socket that a Poller watches.
type conn struct {
	poller        *Poller
	fd            int32
	local, remote net.Addr

	// mu is held for every use of fd, so that none reaches a later socket with the same number.
	mu      sync.Mutex
	changed sync.Cond
	parked  Reader
	// unread is what a glance left.
	unread []byte
	// Epoll tells of input only as it arrives, so readable stays set until a read comes up short.
	readable, hungUp, closed bool
}

func (c *conn) notify(events uint32, buffer []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readable = c.readable || events&unix.EPOLLIN != 0
	c.hungUp = c.hungUp || events&(unix.EPOLLRDHUP|unix.EPOLLHUP|unix.EPOLLERR) != 0
	if c.parked != nil {
		c.offer(buffer)
	}
	c.wake()
}

// offer lets the parked reader glance at one buffer of input. It needs mu, and gives it up meanwhile.
func (c *conn) offer(buffer []byte) {
	n, err := c.read(buffer)
	if err != nil {
		c.hungUp = !errors.Is(err, ErrNoInput)
		return
	}
	reader := c.parked
	c.parked = nil
	c.mu.Unlock()
	used := reader.Glance(buffer[:n])
	c.mu.Lock()
	c.parked = reader
	if used < n {
		c.unread = bytes.Clone(buffer[used:n])
	}
}

// wake needs mu.
func (c *conn) wake() {
	c.changed.Broadcast()
	if c.parked != nil && (c.unread != nil || c.readable || c.hungUp || c.closed) {
		go c.parked.Resume()
		c.parked = nil
	}
}

func (c *conn) Park(reader Reader) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.parked = reader
	c.wake()
}

func (c *conn) TryRead(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read(p)
}

func (c *conn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if n, err := c.read(p); !errors.Is(err, ErrNoInput) {
			return n, err
		}
		c.changed.Wait()
	}
}

func (c *conn) read(p []byte) (int, error) {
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
	n, err := transfer(unix.SYS_RECVFROM, c.fd, p, 0)
	c.readable = n == len(p)
	switch {
	case errors.Is(err, unix.EAGAIN):
		c.hungUp = false // The news was of an earlier socket with this number.
		return 0, ErrNoInput
	case n == 0 && err == nil:
		c.hungUp = true
		return 0, io.EOF
	}
	return n, err
}

func (c *conn) TryWrite(p []byte) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, _ := c.write(p)
	return n
}

func (c *conn) Write(p []byte) (sent int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for sent < len(p) {
		n, err := c.write(p[sent:])
		if sent += n; errors.Is(err, unix.EAGAIN) {
			c.changed.Wait()
		} else if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func (c *conn) write(p []byte) (int, error) {
	if c.closed {
		return 0, net.ErrClosed
	}
	return transfer(unix.SYS_SENDTO, c.fd, p, unix.MSG_NOSIGNAL)
}

func (c *conn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return net.ErrClosed
	}
	c.closed = true
	c.wake()
	return c.poller.forget(c.fd)
}

func (c *conn) LocalAddr() net.Addr              { return c.local }
func (c *conn) RemoteAddr() net.Addr             { return c.remote }
func (c *conn) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (c *conn) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (c *conn) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
