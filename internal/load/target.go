package load

import "context"

// Target is a server that can carry a race's messages: Fortyrace, or one to compare it with.
type Target interface {
	Open(ctx context.Context, seats int) (Room, error)
}

// Spectator is the seat of someone who only listens.
const Spectator = -1

// Room is one race on a Target. A context bounds its call, not the connection.
type Room interface {
	// Join connects to a seat, counted from 0, and from then on tells ear what
	// arrives, from one goroutine. Several calls may run at once.
	Join(ctx context.Context, seat int, ear *Ear) (Conn, error)
	// Start follows the last Join, and returns once moves are accepted.
	Start(ctx context.Context) error
}

// Conn is one socket.
type Conn interface {
	// Send writes a turn without waiting for its ack.
	Send(Turn) error
	Close()
}

// Turn is one move message. Home is the count after it, for servers that know no rules.
type Turn struct {
	Seq   int      `json:"seq"`
	Moves []string `json:"moves"`
	Home  int      `json:"home"`
}
