//go:build unix

package poll

import (
	"net"
	"syscall"
)

// nonBlockingWriter returns a function that writes what the kernel takes at
// once, and says how much that was, or nil if there is no way to. One goroutine may call it at a time.
func nonBlockingWriter(conn net.Conn) func([]byte) int {
	var raw syscall.RawConn
	if c, ok := conn.(syscall.Conn); ok {
		raw, _ = c.SyscallConn()
	}
	if raw == nil {
		return nil
	}
	var (
		data    []byte
		written int
	)
	write := func(fd uintptr) bool {
		written, _ = syscall.Write(int(fd), data) // The ordinary write that follows meets the same error.
		return true
	}
	return func(p []byte) int {
		data, written = p, 0
		_ = raw.Write(write)
		data = nil
		return max(written, 0)
	}
}
