package api

import (
	"encoding/binary"
	"sync/atomic"

	"fortyrace/server/internal/poll"
)

// inbox is a connection whose Read doesn't wait between messages, where it
// returns poll.ErrNoInput. The WebSocket library passes that on having consumed
// nothing, so the socket's reader can park and ask again later.
type inbox struct {
	poll.Conn
	frames framing
	// patient makes every Read wait, as the closing handshake expects.
	patient atomic.Bool
}

func (i *inbox) Read(p []byte) (n int, err error) {
	if i.frames.betweenMessages() && !i.patient.Load() {
		n, err = i.TryRead(p)
	} else {
		n, err = i.Conn.Read(p)
	}
	i.frames.advance(p[:n])
	return n, err
}

// The fields of a frame's first two bytes: RFC 6455, section 5.2.
const (
	finalBit, controlBit = 0x80, 0x08
	maskBit, lengthBits  = 0x80, 0x7f
	length16, length64   = 126, 127
)

// framing follows a stream of WebSocket frames just far enough to know where messages end. It checks nothing.
type framing struct {
	header     [14]byte
	have       uint8
	fragmented bool
	// payload is how much of the current frame is still to come.
	payload uint64
}

func (f *framing) betweenMessages() bool { return f.have == 0 && f.payload == 0 && !f.fragmented }

func (f *framing) advance(data []byte) {
	for len(data) > 0 {
		if skip := min(f.payload, uint64(len(data))); skip > 0 {
			f.payload, data = f.payload-skip, data[skip:]
			continue
		}
		f.header[f.have], data = data[0], data[1:]
		f.have++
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
		if f.have == size {
			f.have, f.payload = 0, length
			if f.header[0]&controlBit == 0 {
				f.fragmented = f.header[0]&finalBit == 0
			}
		}
	}
}
