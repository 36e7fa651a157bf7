// Package poll serves many connections that are mostly silent.
//
// Go's own poller needs a goroutine, with its stack, for each connection, and
// wakes a thread for each arrival. The epoll Poller, on Linux, needs neither: a
// connection's reader parks and its goroutine ends, short messages are handled
// by the goroutine that polls, and a busy server polls only every 2 ms. The
// Plain Poller has the same interface, and leaves everything to Go.
package poll

import (
	"errors"
	"net"
)

// ErrNoInput is TryRead's answer when nothing has arrived.
var ErrNoInput = errors.New("nothing to read yet")

// Poller waits for input on the connections that it has adopted.
type Poller interface {
	// Adopt takes a connection over. Only the Conn may be used from then on.
	Adopt(net.Conn) Conn
	// Gather reports false at once on a quiet server. On a busy one it waits until the next poll is
	// due, makes that poll on the calling goroutine, and reports true. A caller that acts on the
	// messages thus gets them in batches, and no thread has to wake another. Only one goroutine may
	// call Gather. If it stops doing so, the Poller goes back to polling by itself.
	Gather() bool
	// Close stops the Poller. Its Conns must be closed first.
	Close()
}

// Conn is a connection that can be used without waiting. It need not support
// deadlines: Close is what ends a Read or a Write early.
type Conn interface {
	net.Conn
	// TryWrite writes what the kernel takes at once, and returns how much that was. It leaves errors
	// for Write to report. It must not be called during another TryWrite or a Write.
	TryWrite(p []byte) int
	// CanTryWrite is false where TryWrite never writes anything, as on Windows.
	CanTryWrite() bool
	// TryRead is like Read, except that it may return ErrNoInput instead of waiting.
	TryRead(p []byte) (int, error)
	// Park has the Reader called when input next arrives, so that the calling goroutine can end.
	Park(Reader)
}

// Reader is what a parked Conn calls. The calls never overlap.
type Reader interface {
	// TryConsume is offered input by the goroutine that polls all connections, so it must not wait,
	// or keep the slice. It returns how many bytes it has dealt with. If that is all of them, the
	// Reader stays parked. Otherwise Resume is called, and reads the rest from the Conn.
	TryConsume(input []byte) int
	// Resume ends the parking, in a new goroutine: there may be input to read, or the connection has ended.
	Resume()
}
