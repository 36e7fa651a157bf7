package socket

import (
	"errors"

	"fortyrace/server/internal/socket/poll"
)

// meter is told what a connection's input costs, by the goroutine that reads it.
type meter interface {
	// countInput is called for all input, with the number of its frames that end no message. An error fails the read.
	countInput(frames int) error
	// holdInput is called before a wait in the middle of a message, and releaseInput between messages.
	holdInput(buffer int)
	releaseInput()
}

// inbox is the reading side of a socket's connection. Between messages its Read
// may return poll.ErrNoInput instead of waiting. The WebSocket library passes that
// error on having consumed nothing, so the socket can park and ask again later.
// The library doesn't promise this, so a test holds it to it.
type inbox struct {
	poll.Conn
	meter    meter
	received frameTracker
}

func (i *inbox) Read(p []byte) (int, error) {
	between := i.received.betweenMessages()
	if between {
		i.meter.releaseInput()
	}
	n, err := i.TryRead(p)
	if !between && errors.Is(err, poll.ErrNoInput) {
		i.meter.holdInput(0)
		n, err = i.Conn.Read(p)
	}
	if n == 0 {
		return 0, err
	}
	frames := i.received.advance(p[:n])
	// A frame that trickles in costs as much as one fragment for each piece.
	if n < len(p) && i.received.withinFrame() {
		frames++
	}
	if err := i.meter.countInput(frames); err != nil {
		return 0, err
	}
	return n, err
}
