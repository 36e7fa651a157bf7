// Package poll watches many connections that are mostly silent.
//
// Go's own poller needs a goroutine, with its stack, for each connection, and
// wakes a thread for each arrival. On Linux a Poller needs neither: a reader
// parks and ends, takes short messages without being woken, and a busy Poller
// collects arrivals a few hundred times a second. Elsewhere a Conn is an
// ordinary connection, whose reader never parks.
package poll

import (
	"errors"
	"net"
)

// ErrNoInput is TryRead's answer when nothing has arrived.
var ErrNoInput = errors.New("nothing to read yet")

// Conn is a connection that can be used without waiting. It may have no
// deadlines: Close is what ends a Read or a Write early.
type Conn interface {
	net.Conn
	// TryWrite writes what the kernel takes at once, and says how much that
	// was. It leaves errors to Write. One goroutine may call it at a time.
	TryWrite(p []byte) int
	// TryRead is Read, but that it may return ErrNoInput rather than wait.
	TryRead(p []byte) (int, error)
	// Park hands the reader what arrives next.
	Park(Reader)
}

// Reader is what a parked Conn calls, never twice at once.
type Reader interface {
	// Glance is offered input by the goroutine that serves all connections, so it must not wait.
	// It returns how much it has dealt with, and keeps none. If that is all, the reader stays parked.
	Glance(input []byte) int
	// Resume ends the parking, in a new goroutine: there may be input to read, or the connection has ended.
	Resume()
}

// plain is a Conn left to Go's poller.
type plain struct {
	net.Conn
	tryWrite func([]byte) int
}

func newPlain(conn net.Conn) Conn { return plain{conn, nonBlockingWriter(conn)} }

func (c plain) TryWrite(p []byte) int         { return c.tryWrite(p) }
func (c plain) TryRead(p []byte) (int, error) { return c.Read(p) }
func (c plain) Park(r Reader)                 { go r.Resume() }
