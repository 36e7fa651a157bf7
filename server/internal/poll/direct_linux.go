package poll

import (
	"errors"
	"io"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Direct returns a connection that waits in Go's poller as usual, but makes raw system calls.
// An ordinary one wakes the runtime's monitor thread, which then spins for as long as the program
// is at work: for hundreds of short exchanges a second, that costs more than the calls themselves.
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
		n, err = transfer(unix.SYS_RECVFROM, int32(fd), p, 0)
		return !errors.Is(err, unix.EAGAIN)
	})
	if n == 0 && err == nil && waitErr == nil {
		return 0, io.EOF
	}
	return n, d.failure("read", waitErr, err)
}

func (d *direct) Write(p []byte) (sent int, err error) {
	waitErr := d.raw.Write(func(fd uintptr) bool {
		for err = nil; err == nil && sent < len(p); {
			var n int
			n, err = transfer(unix.SYS_SENDTO, int32(fd), p[sent:], unix.MSG_NOSIGNAL)
			sent += n
		}
		return !errors.Is(err, unix.EAGAIN)
	})
	return sent, d.failure("write", waitErr, err)
}

// failure words an error as package net would.
func (d *direct) failure(op string, waitErr, callErr error) error {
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

// SyscallConn serves a pool that peeks at a connection before each use, to see whether it has died.
// The peek is made here, and the pool gets to repeat it only if there is something to see.
func (d *direct) SyscallConn() (syscall.RawConn, error) { return peeking{d.raw}, nil }

type peeking struct{ syscall.RawConn }

func (c peeking) Read(peek func(fd uintptr) bool) error {
	return c.RawConn.Read(func(fd uintptr) bool {
		var first [1]byte
		_, err := transfer(unix.SYS_RECVFROM, int32(fd), first[:], unix.MSG_PEEK)
		return errors.Is(err, unix.EAGAIN) || peek(fd)
	})
}
