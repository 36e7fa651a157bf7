package socket

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"
)

// frameBuffers lends a socket a buffer while it writes one frame, so that an idle socket holds none.
var frameBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer {
	b := frameBuffers.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// shortBuffers does the same for reading. A peer decides how long one is kept, so all are small.
var shortBuffers = sync.Pool{New: func() any { return new([shortMessage]byte) }}

// The fields of a frame's first two bytes: RFC 6455, section 5.2.
const (
	finalBit, controlBit  = 0x80, 0x08
	maskBit, lengthBits   = 0x80, 0x7f
	length16, length64    = 126, 127
	textFrame, closeFrame = finalBit | 0x1, finalBit | 0x8
	pingFrame             = finalBit | 0x9
)

const longestHeader, longestReason = 14, 123

// appendTextFrame appends a whole message as a server sends it.
func appendTextFrame(b, text []byte) []byte {
	switch n := len(text); {
	case n < length16:
		b = append(b, textFrame, byte(n))
	case n <= math.MaxUint16:
		b = binary.BigEndian.AppendUint16(append(b, textFrame, length16), uint16(n))
	default:
		b = binary.BigEndian.AppendUint64(append(b, textFrame, length64), uint64(n))
	}
	return append(b, text...)
}

// unmaskShortText appends to b the message that a client's input starts with, if that is one whole,
// short frame of text, and returns the frame's size. For any other input the size is 0.
func unmaskShortText(b, input []byte) (text []byte, size int) {
	const header = 6
	if len(input) < header || input[0] != textFrame || input[1]&maskBit == 0 {
		return b, 0
	}
	length := int(input[1] & lengthBits)
	if length >= length16 || len(input) < header+length {
		return b, 0
	}
	for i, masked := range input[header : header+length] {
		b = append(b, masked^input[2+i%4])
	}
	return b, header + length
}

// frameTracker follows a stream of WebSocket frames just far enough to know where messages end. It checks nothing.
type frameTracker struct {
	header [longestHeader]byte
	// headerRead is how much of the next frame's header has been seen.
	headerRead uint8
	// fragmented is set while a message has further frames to come.
	fragmented bool
	// payload is how much of the current frame is still to come.
	payload uint64
}

func (f *frameTracker) withinFrame() bool     { return f.headerRead > 0 || f.payload > 0 }
func (f *frameTracker) betweenMessages() bool { return !f.withinFrame() && !f.fragmented }

// advance takes the next bytes of the stream. It returns how many frames began in them
// that end no message: control frames, and every fragment but a message's last.
func (f *frameTracker) advance(data []byte) (frames int) {
	for len(data) > 0 {
		if skip := min(f.payload, uint64(len(data))); skip > 0 {
			f.payload, data = f.payload-skip, data[skip:]
			continue
		}
		f.header[f.headerRead], data = data[0], data[1:]
		f.headerRead++
		size, length := uint8(2), uint64(f.header[1]&lengthBits)
		switch length {
		case length16:
			size, length = 4, uint64(binary.BigEndian.Uint16(f.header[2:]))
		case length64:
			size, length = 10, binary.BigEndian.Uint64(f.header[2:])
		}
		if f.header[1]&maskBit != 0 {
			size += 4
		}
		if f.headerRead == size {
			f.headerRead, f.payload = 0, length
			if f.header[0]&controlBit == 0 {
				f.fragmented = f.header[0]&finalBit == 0
			}
			if f.header[0]&controlBit != 0 || f.fragmented {
				frames++
			}
		}
	}
	return frames
}
