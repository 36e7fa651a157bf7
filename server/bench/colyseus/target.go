// Package colyseus is the client of server.ts. Colyseus has no Go client, so
// this speaks the little of its protocol that the room uses.
package colyseus

import (
	"context"
	"encoding/binary"
	"fmt"
	"net/http"

	"github.com/coder/websocket"

	"fortyrace/internal/load"
	"fortyrace/server/bench/socket"
	"fortyrace/server/client"
)

// The first byte of a frame.
const (
	joinRoom   = 10
	refusal    = 11
	roomData   = 13
	statePatch = 15
)

// Bytes of a state patch: one that names the object to change, and the part of an operation that names the field.
const (
	switchObject = 255
	fieldMask    = 63
)

// MessagePack's type bytes.
const (
	packArray3  = 0x93
	packString  = 0xa0
	packUint8   = 0xcc
	packUint16  = 0xcd
	packArray16 = 0xdc
)

// Target is a load.Target.
type Target struct {
	URL  string
	HTTP *http.Client
}

type reservation struct {
	ProcessID, RoomID, SessionID string
}

// room holds the reservation that made it, which is seat 0's.
type room struct {
	Target
	first reservation
}

func (t Target) reserve(ctx context.Context, how string, seat int) (r reservation, err error) {
	api := client.Client{URL: t.URL, HTTP: t.HTTP}
	err = api.Call(ctx, http.MethodPost, "/matchmake/"+how, map[string]int{"seat": seat}, &r)
	return r, err
}

// Open implements load.Target.
func (t Target) Open(ctx context.Context, _ int) (load.Room, error) {
	first, err := t.reserve(ctx, "create/race", 0)
	return room{t, first}, err
}

func (room) Start(context.Context) error { return nil }

func (r room) Join(ctx context.Context, seat int, ear *load.Ear) (_ load.Conn, err error) {
	at := r.first
	if seat != 0 {
		if at, err = r.reserve(ctx, "joinById/"+at.RoomID, seat); err != nil {
			return nil, err
		}
	}
	s, err := socket.Dial(ctx, r.HTTP, fmt.Sprintf("%s/%s/%s?sessionId=%s", r.URL, at.ProcessID, at.RoomID, at.SessionID), websocket.MessageBinary, encode)
	if err != nil {
		return nil, err
	}
	// The server offers the seat, the client takes it, and the whole state follows.
	if _, _, err = s.Read(ctx); err == nil {
		err = s.Write(ctx, s.Kind, []byte{joinRoom})
	}
	if err == nil {
		_, _, err = s.Read(ctx)
	}
	if err != nil {
		return nil, err
	}
	go s.Listen(ear, func(frame []byte) error { return hear(frame, ear) })
	return s, nil
}

// encode writes the message of type 0: [seq, home, moves].
func encode(turn load.Turn) []byte {
	frame := binary.BigEndian.AppendUint16([]byte{roomData, 0, packArray3, packUint16}, uint16(turn.Seq))
	frame = binary.BigEndian.AppendUint16(append(frame, packUint8, byte(turn.Home), packArray16), uint16(len(turn.Moves)))
	for _, move := range turn.Moves {
		frame = append(append(frame, packString+byte(len(move))), move...)
	}
	return frame
}

func hear(frame []byte, ear *load.Ear) error {
	switch {
	case len(frame) < 3:
	case frame[0] == refusal:
		return fmt.Errorf("the room refused: %q", frame[1:])
	case frame[0] == roomData:
		// The only message is an ack, whose seq follows a type byte unless it is small.
		seq := 0
		for _, b := range frame[min(3, len(frame)-1):] {
			seq = seq<<8 | int(b)
		}
		ear.Ack(seq)
	case frame[0] == statePatch:
		for patch := frame[1:]; len(patch) >= 2; patch = patch[2:] {
			if patch[0] != switchObject {
				ear.Progress(int(patch[0]&fieldMask), int(patch[1]))
			}
		}
	}
	return nil
}
