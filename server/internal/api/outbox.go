package api

import (
	"bufio"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/poll"
)

const (
	// A socket keeps the library's buffers for hours, so they are small. Whole messages are in frameBuffers.
	readBuffer = 16
	// writeBuffer holds the longest control frame, which is all that the library writes, so each comes in one piece.
	writeBuffer = 128
	// kernelBuffer would otherwise grow to megabytes of stale frames before a slow reader was noticed.
	kernelBuffer = 64 << 10
	// flushChunk is how much a slow reader must take within each stall limit.
	flushChunk = 32 << 10
)

var errSlowReader = errors.New("the peer reads too slowly")

// outbox is a connection whose Write never waits. What the kernel won't take at
// once is queued, up to a limit, and a goroutine lives only as long as the queue.
type outbox struct {
	inbox
	limits *Limits

	mu    sync.Mutex
	queue []byte
	// ended is set by a close frame, which no message may follow.
	ended    bool
	flushing atomic.Bool
}

// Write takes a control frame from the library.
func (o *outbox) Write(frame []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.ended = o.ended || len(frame) > 0 && frame[0] == closeFrame
	return len(frame), o.send(frame)
}

// sendText sends a message past the library, whose locks and buffers would add a quarter to the cost.
func (o *outbox) sendText(text []byte) {
	frame := borrowBuffer()
	defer frameBuffers.Put(frame)
	frame.Grow(len(text) + longestHeader)
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.ended {
		_ = o.send(appendTextFrame(frame.AvailableBuffer(), text)) // The reader notices a dead connection.
	}
}

func (o *outbox) send(data []byte) error {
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

// hijacker hands the WebSocket library an outbox in place of the bare connection.
type hijacker struct {
	http.ResponseWriter
	limits *Limits
	poller poll.Poller
	conn   *outbox
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // The default will do.
	}
	h.conn = &outbox{inbox: inbox{Conn: h.poller.Adopt(conn)}, limits: h.limits}
	reader := buffers.Reader
	if early, _ := reader.Peek(reader.Buffered()); len(early) > 0 {
		h.conn.received.advance(early)
	} else {
		reader = bufio.NewReaderSize(h.conn, readBuffer)
	}
	return h.conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.conn, writeBuffer)), nil
}
