//go:build !linux

package poll

import "net"

// Poller has nothing to do on this system.
type Poller struct{}

// New returns a Poller.
func New() *Poller { return &Poller{} }

// Adopt returns the connection as a Conn.
func (*Poller) Adopt(conn net.Conn) Conn { return newPlain(conn) }

// Gather reports false.
func (*Poller) Gather() bool { return false }

// Close does nothing.
func (*Poller) Close() {}

// Direct returns the connection as it is.
func Direct(conn net.Conn) net.Conn { return conn }
