package rawio

import (
	"errors"
	"io"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Direct returns a connection that waits in Go's poller as usual, deadlines included, but reads and writes
// with raw system calls. A connection with no socket of its own, such as a TLS one, is returned as it is.
func Direct(conn net.Conn) net.Conn {
	if socket, ok := conn.(syscall.Conn); ok {
		if raw, err := socket.SyscallConn(); err == nil {
			return &direct{conn, raw}
		}
	}
	return conn
}

type direct struct {
	net.Conn
	raw syscall.RawConn
}

func (d *direct) Read(p []byte) (n int, err error) {
	if len(p) == 0 {
		return 0, nil
	}
	waitErr := d.raw.Read(func(fd uintptr) bool {
		n, err = Recv(int32(fd), p)
		return !errors.Is(err, unix.EAGAIN)
	})
	if n == 0 && err == nil && waitErr == nil {
		return 0, io.EOF
	}
	return n, d.opError("read", waitErr, err)
}

func (d *direct) Write(p []byte) (sent int, err error) {
	waitErr := d.raw.Write(func(fd uintptr) bool {
		for err = nil; err == nil && sent < len(p); {
			var n int
			n, err = Send(int32(fd), p[sent:])
			sent += n
		}
		return !errors.Is(err, unix.EAGAIN)
	})
	return sent, d.opError("write", waitErr, err)
}

// opError wraps an error as package net would.
func (d *direct) opError(op string, waitErr, callErr error) error {
	switch {
	case waitErr != nil:
		callErr = errors.Unwrap(waitErr)
	case callErr != nil:
		callErr = os.NewSyscallError(op, callErr)
	default:
		return nil
	}
	return &net.OpError{Op: op, Net: d.LocalAddr().Network(), Source: d.LocalAddr(), Addr: d.RemoteAddr(), Err: callErr}
}

// SyscallConn is for go-redis's pool, which peeks at a connection before each use to see whether it has died.
// The peek is made here as a raw call, and the pool's own runs only if there is something to see.
func (d *direct) SyscallConn() (syscall.RawConn, error) { return peekingConn{d.raw}, nil }

type peekingConn struct{ syscall.RawConn }

func (c peekingConn) Read(peek func(fd uintptr) bool) error {
	return c.RawConn.Read(func(fd uintptr) bool {
		var first [1]byte
		_, err := transfer(unix.SYS_RECVFROM, int32(fd), first[:], unix.MSG_PEEK)
		return errors.Is(err, unix.EAGAIN) || peek(fd)
	})
}
