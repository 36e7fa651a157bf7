package socket

import (
	"sync/atomic"

	"fortyrace/server/internal/socket/poll"
)

// inbox is the reading side of a socket's connection. Between messages its Read
// may return poll.ErrNoInput instead of waiting. The WebSocket library passes that
// error on having consumed nothing, so the socket can park and ask again later.
// The library doesn't promise this, so a test holds it to it.
type inbox struct {
	poll.Conn
	received frameTracker
	// alwaysWait makes every Read wait, as the closing handshake expects.
	alwaysWait atomic.Bool
}

func (i *inbox) Read(p []byte) (n int, err error) {
	if i.received.betweenMessages() && !i.alwaysWait.Load() {
		n, err = i.TryRead(p)
	} else {
		n, err = i.Conn.Read(p)
	}
	i.received.advance(p[:n])
	return n, err
}
