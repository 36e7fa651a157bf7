//go:build !linux

package poll

import "net"

// Poller has nothing to do on this system.
type Poller struct{}

// New returns a Poller.
func New() *Poller { return &Poller{} }

// Adopt returns the connection as a Conn.
func (*Poller) Adopt(conn net.Conn) Conn { return newPlain(conn) }

// Gather returns at once.
func (*Poller) Gather() {}

// Close does nothing.
func (*Poller) Close() {}
