package server

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"fortyrace/server/protocol"
)

// clientFrame is a frame with the given first byte, masked as a client must.
func clientFrame(first byte, payload []byte) []byte {
	frame := []byte{first, 0x80 | byte(len(payload))}
	if len(payload) > 125 {
		frame = binary.BigEndian.AppendUint16([]byte{first, 0xfe}, uint16(len(payload)))
	}
	mask := []byte{7, 200, 0, 31}
	frame = append(frame, mask...)
	for i, b := range payload {
		frame = append(frame, b^mask[i%4])
	}
	return frame
}

// Short moves take a faster way through the server than other frames do.
func TestMovesKeepTheirOrderHoweverTheyAreFramedAndSplit(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(limit("messages-per-second", 1e6))
		ann := n.guest("Ann")
		var wire net.Conn
		dial := func(ctx context.Context, network, address string) (_ net.Conn, err error) {
			wire, err = new(net.Dialer).DialContext(ctx, network, address)
			return wire, err
		}
		ws, _, err := websocket.Dial(t.Context(), n.Local+"/ws/"+ann.create(seed83).Code, &websocket.DialOptions{ //nolint:bodyclose // Dial does.
			HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}},
			HTTPHeader: http.Header{"Authorization": {"Bearer " + ann.Guest.Token}},
		})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = ws.CloseNow() }()
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		next := func() protocol.Event {
			_, text, err := ws.Read(ctx)
			return must(protocol.DecodeEvent(must(text, err)(t)))(t)
		}
		must(wire.Write(clientFrame(0x81, protocol.Encode(protocol.Start{}))))(t)
		for next().Type() != (protocol.Deal{}).Type() {
		}

		random := rand.New(rand.NewPCG(1, 2))
		for seq := 0; seq < 1000; {
			var stream []byte
			acked := seq
			for range 1 + random.IntN(1<<random.IntN(8)) {
				seq++
				text := protocol.Encode(protocol.Move{Seq: seq, Moves: []string{"draw", "undo"}})
				ping := clientFrame(0x89, []byte("?"))
				switch random.IntN(8) {
				case 0:
					stream = slices.Concat(stream, clientFrame(0x01, text[:9]), ping, clientFrame(0x80, text[9:]))
				case 1:
					stream = append(stream, clientFrame(0x81, append(text, strings.Repeat(" ", 200)...))...)
				case 2:
					stream = slices.Concat(stream, ping, clientFrame(0x81, text))
				default:
					stream = append(stream, clientFrame(0x81, text)...)
				}
			}
			for part := range slices.Chunk(stream, 1+random.IntN(2*len(stream))) {
				must(wire.Write(part))(t)
			}
			for acked < seq {
				switch event := next().(type) {
				case protocol.Ack:
					if acked++; event.Seq != acked {
						t.Fatalf("got ack %d, want %d", event.Seq, acked)
					}
				case protocol.Reject, protocol.Error:
					t.Fatalf("got %+v, want ack %d", event, acked+1)
				}
			}
		}
	})
}
