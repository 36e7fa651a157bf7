// Package socket is the load generator's end of a WebSocket to any of the peers.
package socket

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"fortyrace/internal/load"
)

// Socket is a load.Conn, given a peer's way to write a turn.
type Socket struct {
	*websocket.Conn
	Kind   websocket.MessageType
	Encode func(load.Turn) []byte
}

// Dial connects to a URL.
func Dial(ctx context.Context, client *http.Client, url string, kind websocket.MessageType, encode func(load.Turn) []byte) (Socket, error) {
	conn, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it.
	return Socket{conn, kind, encode}, err
}

// Send implements load.Conn.
func (s Socket) Send(turn load.Turn) error {
	return s.Write(context.Background(), s.Kind, s.Encode(turn))
}

// Close implements load.Conn.
func (s Socket) Close() { _ = s.CloseNow() }

// Listen hands each frame to hear, until the socket or hear fails.
func (s Socket) Listen(ear *load.Ear, hear func(frame []byte) error) {
	for {
		_, frame, err := s.Read(context.Background())
		if err == nil {
			err = hear(frame)
		}
		if err != nil {
			ear.Fail(err)
			return
		}
	}
}
