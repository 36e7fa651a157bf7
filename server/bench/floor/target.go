package floor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/coder/websocket"

	"fortyrace/internal/load"
	"fortyrace/server/bench/socket"
)

// Target is the client of a Handler.
type Target struct {
	URL  string
	HTTP *http.Client
}

// Open implements load.Target. A room needs only a name.
func (t Target) Open(context.Context, int) (load.Room, error) {
	t.URL += "/" + rand.Text()[:8]
	return t, nil
}

// Start implements load.Room.
func (Target) Start(context.Context) error { return nil }

// Join implements load.Room.
func (t Target) Join(ctx context.Context, seat int, ear *load.Ear) (load.Conn, error) {
	s, err := socket.Dial(ctx, t.HTTP, fmt.Sprint(t.URL, "/", seat), websocket.MessageText, func(turn load.Turn) []byte { return encode(turn) })
	if err != nil {
		return nil, err
	}
	if _, _, err := s.Read(ctx); err != nil {
		return nil, err
	}
	go s.Listen(ear, func(frame []byte) error {
		var e event
		err := json.Unmarshal(frame, &e)
		switch e.Type {
		case "ack":
			ear.Ack(e.Seq)
		case "progress":
			ear.Progress(e.Seat, e.Home)
		}
		return err
	})
	return s, nil
}
