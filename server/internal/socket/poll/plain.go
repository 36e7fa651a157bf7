package poll

import "net"

// Plain is the Poller that leaves connections to Go: each keeps a goroutine that waits in Read.
type Plain struct{}

// Adopt wraps the connection.
func (Plain) Adopt(conn net.Conn) Conn { return plainConn{conn, nonBlockingWriter(conn)} }

// Gather always reports false.
func (Plain) Gather() bool { return false }

// Close has nothing to stop.
func (Plain) Close() {}

type plainConn struct {
	net.Conn
	// tryWrite is nil if every write may wait.
	tryWrite func([]byte) int
}

func (c plainConn) TryWrite(p []byte) int {
	if c.tryWrite == nil {
		return 0
	}
	return c.tryWrite(p)
}

func (c plainConn) CanTryWrite() bool             { return c.tryWrite != nil }
func (c plainConn) TryRead(p []byte) (int, error) { return c.Read(p) }
func (c plainConn) Park(r Reader)                 { go r.Resume() }
