package centrifuge

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/centrifugal/protocol"
	"github.com/coder/websocket"

	"fortyrace/internal/load"
	"fortyrace/server/bench/socket"
)

// Target is the client of a Handler. It speaks Protobuf, the faster of Centrifuge's two formats.
type Target struct {
	URL  string
	HTTP *http.Client
	room string
}

// Open implements load.Target. A room needs only a name.
func (t Target) Open(context.Context, int) (load.Room, error) {
	t.room = rand.Text()[:8]
	return t, nil
}

// Start implements load.Room.
func (Target) Start(context.Context) error { return nil }

// Join implements load.Room.
func (t Target) Join(ctx context.Context, seat int, ear *load.Ear) (load.Conn, error) {
	s, err := socket.Dial(ctx, t.HTTP, t.URL+"?format=protobuf", websocket.MessageBinary, func(turn load.Turn) []byte {
		return encode(&protocol.Command{Id: uint32(turn.Seq) + 1, Rpc: &protocol.RPCRequest{Data: marshal(turn)}})
	})
	if err != nil {
		return nil, err
	}
	if err := s.Write(ctx, s.Kind, encode(&protocol.Command{Id: 1, Connect: &protocol.ConnectRequest{Data: marshal(seating{t.room, seat})}})); err != nil {
		return nil, err
	}
	if _, _, err := s.Read(ctx); err != nil {
		return nil, err
	}
	go s.Listen(ear, func(frame []byte) (err error) {
		for len(frame) > 0 && err == nil {
			size, n := binary.Uvarint(frame)
			if n <= 0 || size > uint64(len(frame)-n) {
				return errors.New("a frame is cut short")
			}
			err, frame = hear(s, frame[n:][:size], ear), frame[n+int(size):]
		}
		return err
	})
	return s, nil
}

func hear(s socket.Socket, message []byte, ear *load.Ear) error {
	var reply protocol.Reply
	if err := reply.UnmarshalCF(message); err != nil {
		return err
	}
	switch {
	case len(message) == 0: // A ping.
		return s.Write(context.Background(), s.Kind, encode(&protocol.Command{}))
	case reply.Error != nil:
		return fmt.Errorf("a command failed: %s", reply.Error.Message)
	case reply.Rpc != nil:
		seq, err := strconv.Atoi(string(reply.Rpc.Data))
		ear.Ack(seq)
		return err
	case reply.Push != nil && reply.Push.Pub != nil && len(reply.Push.Pub.Data) == 2:
		ear.Progress(int(reply.Push.Pub.Data[0]), int(reply.Push.Pub.Data[1]))
	}
	return nil
}

func encode(command *protocol.Command) []byte {
	frame, _ := protocol.NewProtobufCommandEncoder().Encode(command) // Any command can be encoded.
	return frame
}

func marshal(v any) []byte {
	data, _ := json.Marshal(v) // Both kinds of payload can be marshalled.
	return data
}
