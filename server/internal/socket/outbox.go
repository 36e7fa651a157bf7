package socket

import (
	"encoding/binary"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/quota"
)

// flushChunk is how much a slow reader must take within each stall limit.
const flushChunk = 32 << 10

var errSlowReader = errors.New("the peer reads too slowly")

// outbox is the writing side of a socket's connection, whose Write never waits. What the kernel won't
// take at once is queued, up to a limit, and a goroutine runs flush for as long as there is a queue.
type outbox struct {
	inbox
	limits *Limits
	// The queue's memory is claimed from buffers, under address.
	buffers *quota.Quota
	address string

	mu sync.Mutex
	// backlog is nil unless flush is running.
	backlog *backlog
	// closeSent is set by a close frame, which no message may follow, and failed once nothing more can be sent.
	closeSent, failed bool
	// unsent is the number of bytes in the backlog. It needs no lock.
	unsent atomic.Int64
}

// backlog is what the kernel hasn't taken yet: the batch that flush is writing, and a queue for the next.
type backlog struct {
	batch, queue []byte
	claim        *quota.Claim
	flushed      chan struct{}
}

func (b *backlog) resizeClaim() { b.claim.Resize(goroutineBytes + cap(b.batch) + cap(b.queue)) }

// Write takes one whole control frame. Those are all that the WebSocket library writes.
func (o *outbox) Write(frame []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(frame) > 0 && frame[0] == closeFrame {
		if o.closeSent {
			return len(frame), nil // The library echoes the peer's answer to sendClose.
		}
		o.closeSent = true
	}
	return len(frame), o.sendLocked(frame)
}

// The senders below leave it to the reader to notice a dead connection.

func (o *outbox) sendPing() { _, _ = o.Write([]byte{pingFrame, 0}) }

func (o *outbox) sendClose(code int, reason string) {
	reason = reason[:min(len(reason), longestReason)]
	frame := binary.BigEndian.AppendUint16([]byte{closeFrame, byte(2 + len(reason))}, uint16(code))
	_, _ = o.Write(append(frame, reason...))
}

// sendText frames messages and sends them in one write, without the library, whose locks and buffers would add a quarter to the cost.
func (o *outbox) sendText(texts ...[]byte) {
	frames := borrowBuffer()
	defer frameBuffers.Put(frames)
	for _, text := range texts {
		frames.Grow(len(text) + longestHeader)
		frames.Write(appendTextFrame(frames.AvailableBuffer(), text))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closeSent {
		_ = o.sendLocked(frames.Bytes())
	}
}

// sendLocked writes or queues data, and closes the connection if the backlog would pass its limit.
func (o *outbox) sendLocked(data []byte) error {
	if o.failed {
		return net.ErrClosed
	}
	if o.backlog == nil {
		if data = data[o.TryWrite(data):]; len(data) == 0 {
			return nil
		}
		o.backlog = &backlog{claim: o.buffers.Claim(o.address, o.abort), flushed: make(chan struct{})}
		go o.flush(o.backlog)
	}
	if o.unsent.Add(int64(len(data))) > int64(o.limits.SendBufferBytes) {
		o.failed = true
		o.abort()
		return errSlowReader
	}
	o.backlog.queue = append(o.backlog.queue, data...)
	o.backlog.resizeClaim()
	return nil
}

// backlogged reports whether the peer is behind. Where every write is queued,
// the queue stands in for the kernel's buffer, and may hold as much before it counts.
func (o *outbox) backlogged() bool {
	unsent := o.unsent.Load()
	return unsent > 0 && (unsent > kernelBuffer || o.CanTryWrite())
}

// flush writes the backlog until it is empty, and closes the connection if the peer stalls.
func (o *outbox) flush(b *backlog) {
	defer close(b.flushed)
	defer b.claim.Release()
	for err := error(nil); o.nextBatch(b, err); {
		err = o.writeBatch(b)
	}
}

// nextBatch makes the queue the batch. It ends the backlog instead if there is no queue, or the last batch failed.
func (o *outbox) nextBatch(b *backlog, last error) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.failed = o.failed || last != nil; o.failed || len(b.queue) == 0 {
		o.backlog = nil
		return false
	}
	b.batch, b.queue = b.queue, nil
	b.resizeClaim()
	return true
}

func (o *outbox) writeBatch(b *backlog) error {
	for chunk := range slices.Chunk(b.batch, flushChunk) {
		stall := time.AfterFunc(time.Duration(o.limits.StallSeconds)*time.Second, o.abort)
		_, err := o.Conn.Write(chunk)
		if stall.Stop(); err != nil {
			o.abort()
			return err
		}
		o.unsent.Add(-int64(len(chunk)))
		b.claim.Renew()
	}
	return nil
}

// abort closes the connection at once. The reader then ends the socket.
func (o *outbox) abort() { o.Conn.Close() }

// Close gives a close frame that is still queued a little time to leave. Only the socket's reader may wait for that.
func (o *outbox) Close() error {
	o.mu.Lock()
	backlog, closeSent := o.backlog, o.closeSent
	o.mu.Unlock()
	if backlog != nil && closeSent {
		select {
		case <-backlog.flushed:
		case <-time.After(closeWait):
		}
	}
	return o.Conn.Close()
}
