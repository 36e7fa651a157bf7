// Package protocol holds the JSON that Fortyrace speaks over HTTP and
// WebSockets. The browser's types are generated from it, and docs/protocol.md
// tells how the messages fit together.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"unicode/utf8"
)

// Version is the protocol number in Welcome.
const Version = 1

// Message is one WebSocket frame: a JSON object whose "type" is Type.
type Message interface {
	Type() string
}

// ErrUnknownType is wrapped in the error for a frame of a type that this
// version doesn't have. Readers skip such frames.
var ErrUnknownType = errors.New("unknown message type")

var (
	commands = byType[Command](Start{}, Move{}, Resign{}, Watch{}, Ready{}, Configure{}, Sit{}, Leave{},
		Remove{}, HandOver{}, AddBot{}, AddTime{}, End{}, Rematch{}, Rename{}, Say{}, React{}, Ping{},
		Handicap{}, EvenOut{}, Wait{}, Reschedule{})
	events = byType[Event](Welcome{}, RoomChanged{}, Deal{}, Ack{}, Reject{}, Progress{}, Watched{},
		Audience{}, Chat{}, Reaction{}, Pong{}, Error{})
)

func byType[M Message](messages ...M) map[string]reflect.Type {
	types := make(map[string]reflect.Type, len(messages))
	for _, m := range messages {
		types[m.Type()] = reflect.TypeOf(m)
	}
	return types
}

// Encode returns a message's frame.
func Encode(m Message) []byte {
	if frame, ok := encodeFrequent(m); ok {
		return frame
	}
	return encode(m)
}

func encode(m Message) []byte {
	fields, err := json.Marshal(m)
	if err != nil {
		panic(err) // Every message of this package can be marshalled.
	}
	frame := make([]byte, 0, len(fields)+len(m.Type())+10)
	frame = append(append(append(frame, `{"type":"`...), m.Type()...), '"')
	if len(fields) > len("{}") {
		frame = append(frame, ',')
	}
	return append(frame, fields[1:]...)
}

// DecodeCommand reads a client's frame into a value such as Move.
// The value shares no memory with the frame.
func DecodeCommand(frame []byte) (Command, error) {
	if move, ok := decodePlainMove(frame); ok {
		return move, nil
	}
	return decode[Command](frame, commands)
}

// DecodeEvent reads a server's frame into a value such as Ack.
func DecodeEvent(frame []byte) (Event, error) { return decode[Event](frame, events) }

func decode[M Message](frame []byte, types map[string]reflect.Type) (m M, err error) {
	if !utf8.Valid(frame) {
		return m, errors.New("a message must be UTF-8 text")
	}
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(frame, &head); err != nil || head.Type == "" {
		return m, errors.New(`a message must be one JSON object with a "type"`)
	}
	t, ok := types[head.Type]
	if !ok {
		return m, fmt.Errorf("%w %.40q", ErrUnknownType, head.Type)
	}
	value := reflect.New(t)
	if err = json.Unmarshal(frame, value.Interface()); err != nil {
		// What could be read is returned too, so that a move's refusal can name its seq.
		err = fmt.Errorf("can't read the %s message: %w", head.Type, err)
	}
	return value.Elem().Interface().(M), err
}
