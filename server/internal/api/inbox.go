package api

import (
	"sync/atomic"

	"fortyrace/server/internal/poll"
)

// inbox is a connection whose Read doesn't wait between messages, where it
// returns poll.ErrNoInput. The WebSocket library passes that on having consumed
// nothing, so the socket's reader can park and ask again later.
type inbox struct {
	poll.Conn
	received framing
	// patient makes every Read wait, as the closing handshake expects.
	patient atomic.Bool
}

func (i *inbox) Read(p []byte) (n int, err error) {
	if i.received.betweenMessages() && !i.patient.Load() {
		n, err = i.TryRead(p)
	} else {
		n, err = i.Conn.Read(p)
	}
	i.received.advance(p[:n])
	return n, err
}
