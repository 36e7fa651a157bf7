// Package floor is the least that a Go server could do: it decodes a move,
// acknowledges it and forwards progress. It checks nothing and stores nothing.
package floor

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"

	"github.com/coder/websocket"

	"fortyrace/internal/load"
)

// event is an ack if it has a Seq, and otherwise progress or the welcome.
type event struct {
	Type string `json:"type"`
	Seq  int    `json:"seq,omitempty"`
	Seat int    `json:"seat,omitempty"`
	Home int    `json:"home,omitempty"`
}

type room struct {
	mu      sync.RWMutex
	sockets map[*websocket.Conn]bool
}

// Handler serves sockets at /ROOM/SEAT.
func Handler() http.Handler {
	var rooms sync.Map
	mux := http.NewServeMux()
	mux.HandleFunc("/{room}/{seat}", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		seat, _ := strconv.Atoi(r.PathValue("seat"))
		in, _ := rooms.LoadOrStore(r.PathValue("room"), &room{sockets: map[*websocket.Conn]bool{}})
		go in.(*room).serve(conn, seat) // Returning frees the request.
	})
	return mux
}

func (r *room) serve(conn *websocket.Conn, seat int) {
	r.mu.Lock()
	r.sockets[conn] = true
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.sockets, conn)
		_ = conn.CloseNow()
	}()
	write(conn, encode(event{Type: "welcome"}))
	for home := 0; ; {
		var turn load.Turn
		if _, frame, err := conn.Read(context.Background()); err != nil || json.Unmarshal(frame, &turn) != nil {
			return
		}
		write(conn, encode(event{Type: "ack", Seq: turn.Seq}))
		if turn.Home != home {
			home = turn.Home
			r.forward(conn, encode(event{Type: "progress", Seat: seat, Home: home}))
		}
	}
}

func (r *room) forward(from *websocket.Conn, frame []byte) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for conn := range r.sockets {
		if conn != from {
			write(conn, frame)
		}
	}
}

func write(conn *websocket.Conn, frame []byte) {
	_ = conn.Write(context.Background(), websocket.MessageText, frame) // Its reader notices a dead socket.
}

func encode(v any) []byte {
	frame, _ := json.Marshal(v) // Both kinds of message can be marshalled.
	return frame
}
