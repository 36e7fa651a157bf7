package protocol

import "fortyrace/engine"

// Event is a message from the server.
type Event interface {
	Message
	event()
}

// Welcome is the first message on every socket.
type Welcome struct {
	Protocol int `json:"protocol"`
	// You is the player's id; it is empty for a spectator without a token.
	You  string `json:"you"`
	Room Room   `json:"room"`
	// Now is the server's clock, in Unix milliseconds.
	Now int64 `json:"now"`
	// Build changes whenever the pages do.
	Build string `json:"build"`
	// Chat holds the latest lines that this server heard.
	Chat []Chat `json:"chat,omitempty"`
	// Removed tells a spectator that the host removed them from the room, so they can neither talk nor take a seat.
	Removed bool `json:"removed,omitempty"`

	// The rest is for a player in a running race: the last accepted seq, the
	// board now, the board as dealt, and every accepted message since.
	Seq     *int          `json:"seq,omitempty"`
	Board   *engine.Board `json:"board,omitempty"`
	Dealt   *engine.Board `json:"dealt,omitempty"`
	History []Turn        `json:"history,omitzero"`
	// HeadStart is as in a Deal. With one, Dealt is the board after it.
	HeadStart *HeadStart `json:"headStart,omitempty"`
}

// Turn is one accepted Move message, with a card for each draw in it.
type Turn struct {
	Moves []string      `json:"moves"`
	Drawn []engine.Card `json:"drawn"`
}

// RoomChanged tells of new membership, settings, outcomes or phase.
type RoomChanged struct {
	Room Room `json:"room"`
}

// Deal opens a player's race. It follows the RoomChanged that says "racing".
// With a head start, Board is the board after it, and the first Move is still number 1.
type Deal struct {
	Board     engine.Board `json:"board"`
	HeadStart *HeadStart   `json:"headStart,omitempty"`
}

// Ack says that the store has a Move. Progress may ride on it.
type Ack struct {
	Seq     int           `json:"seq"`
	Drawn   []engine.Card `json:"drawn,omitempty"`
	Players []Count       `json:"players,omitempty"`
}

// Reject says that nothing of a Move was applied. Next is the seq expected.
type Reject struct {
	Seq     int           `json:"seq"`
	Next    int           `json:"next"`
	Code    Code          `json:"code"`
	Message string        `json:"message"`
	Board   *engine.Board `json:"board,omitempty"`
}

// Progress lists the players whose count or place changed.
type Progress struct {
	Players []Count `json:"players"`
}

// Count is a player's cards home now, and the most ever. Place and BestMs are as in a Player.
type Count struct {
	ID     string `json:"id"`
	Home   int    `json:"home"`
	Best   int    `json:"best"`
	Place  int    `json:"place,omitempty"`
	BestMs int64  `json:"bestMs,omitempty"`
}

// Watched is a followed board, whole. Held means that it stands at its last
// position before a card that some racer still playing has not drawn.
type Watched struct {
	Player string       `json:"player"`
	Board  engine.Board `json:"board"`
	Held   bool         `json:"held,omitempty"`
	// HeldBy has the ids of the racers who haven't drawn a held board's next card, in joining order.
	HeldBy []string `json:"heldBy,omitempty"`
}

// Audience tells of a new number of spectators.
type Audience struct {
	Spectators int `json:"spectators"`
}

// Chat is a line of plain text.
type Chat struct {
	From Speaker `json:"from"`
	Text string  `json:"text"`
	At   int64   `json:"at"`
}

// Reaction is an emoji that someone showed.
type Reaction struct {
	From  Speaker `json:"from"`
	Emoji string  `json:"emoji"`
}

// Speaker is who chatted or reacted. A spectator without a token has no ID.
type Speaker struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Spectator bool   `json:"spectator,omitempty"`
	Program   bool   `json:"program,omitempty"`
}

// Pong answers a Ping with the server's clock, in Unix milliseconds.
type Pong struct {
	Now int64 `json:"now"`
}

func (Welcome) Type() string     { return "welcome" }
func (RoomChanged) Type() string { return "room" }
func (Deal) Type() string        { return "deal" }
func (Ack) Type() string         { return "ack" }
func (Reject) Type() string      { return "reject" }
func (Progress) Type() string    { return "progress" }
func (Watched) Type() string     { return "board" }
func (Audience) Type() string    { return "audience" }
func (Chat) Type() string        { return "chat" }
func (Reaction) Type() string    { return "reaction" }
func (Pong) Type() string        { return "pong" }
func (Error) Type() string       { return "error" }

func (Welcome) event()     {}
func (RoomChanged) event() {}
func (Deal) event()        {}
func (Ack) event()         {}
func (Reject) event()      {}
func (Progress) event()    {}
func (Watched) event()     {}
func (Audience) event()    {}
func (Chat) event()        {}
func (Reaction) event()    {}
func (Pong) event()        {}
func (Error) event()       {}
