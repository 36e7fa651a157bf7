package socket

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// flushChunk is how much a slow reader must take within each stall limit.
const flushChunk = 32 << 10

var errSlowReader = errors.New("the peer reads too slowly")

// outbox is the writing side of a socket's connection, whose Write never waits. What the kernel won't
// take at once is queued, up to a limit, and a goroutine runs flush for as long as there is a queue.
type outbox struct {
	inbox
	limits *Limits

	mu    sync.Mutex
	queue []byte
	// closeSent is set by a close frame, which no message may follow.
	closeSent bool
	// flushing is set while flush runs. It changes only under mu, but may be read without.
	flushing atomic.Bool
}

// Write is for the WebSocket library, which writes only control frames, each in one call.
func (o *outbox) Write(frame []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeSent = o.closeSent || len(frame) > 0 && frame[0] == closeFrame
	return len(frame), o.sendLocked(frame)
}

// sendText frames and sends a message without the library, whose locks and buffers would add a quarter to the cost.
func (o *outbox) sendText(text []byte) {
	frame := borrowBuffer()
	defer frameBuffers.Put(frame)
	frame.Grow(len(text) + longestHeader)
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closeSent {
		_ = o.sendLocked(appendTextFrame(frame.AvailableBuffer(), text)) // The reader notices a dead connection.
	}
}

// sendLocked writes or queues data, and closes the connection if the queue would pass its limit.
func (o *outbox) sendLocked(data []byte) error {
	if !o.flushing.Load() {
		if data = data[o.TryWrite(data):]; len(data) == 0 {
			return nil
		}
		o.flushing.Store(true)
		go o.flush()
	}
	if len(o.queue)+len(data) > o.limits.SendBufferBytes {
		o.Close()
		return errSlowReader
	}
	o.queue = append(o.queue, data...)
	return nil
}

func (o *outbox) backlogged() bool { return o.flushing.Load() }

// flush writes the queue until it is empty, and closes the connection if the peer stalls.
func (o *outbox) flush() {
	for sent := 0; ; {
		o.mu.Lock()
		if o.queue = o.queue[sent:]; len(o.queue) == 0 {
			o.queue = nil
			o.flushing.Store(false)
			o.mu.Unlock()
			return
		}
		chunk := o.queue[:min(len(o.queue), flushChunk)]
		o.mu.Unlock()

		stall := time.AfterFunc(time.Duration(o.limits.StallSeconds)*time.Second, func() { o.Close() })
		_, err := o.Conn.Write(chunk)
		if stall.Stop(); err != nil {
			o.Close()
			return
		}
		sent = len(chunk)
	}
}
