package protocol

// Command is a message from a client.
type Command interface {
	Message
	command()
}

// Start begins the countdown. Host only.
type Start struct{}

// Move plays moves in order, all or none. Seq counts the sender's accepted
// Move messages in this race, from 1.
type Move struct {
	Seq   int      `json:"seq"`
	Moves []string `json:"moves"`
	Race  int      `json:"race,omitempty"`
}

// Resign ends the sender's race, keeping the cards that are home.
type Resign struct{}

// Watch follows one player's board, or all boards, or with neither, none.
// It is for spectators, and for players who are done or sit the race out.
type Watch struct {
	Player string `json:"player,omitempty"`
	All    bool   `json:"all,omitempty"`
}

// Ready sets the sender's mark in the lobby. After a rematch, the race starts
// by itself once every player who is online is ready.
type Ready struct {
	Ready bool `json:"ready"`
}

// Configure changes the room. Host only. Once the countdown has begun only
// Locked and SpectatorChat can change, and in solo play the rules other than
// decks and layout, if the moves so far stay legal.
type Configure struct {
	Choices
}

// Sit switches the sender between playing and watching, from the next race on.
type Sit struct {
	Watching bool `json:"watching"`
}

// Leave gives up the sender's place in the room, resigning a running race.
type Leave struct{}

// Remove sends a player or bot out of the room for good. Host only.
type Remove struct {
	Player string `json:"player"`
}

// HandOver makes another player the host. Host only. From a stand-in, it lasts until the room's own host returns.
type HandOver struct {
	Player string `json:"player"`
}

// AddBot seats a bot in the lobby. Host only.
type AddBot struct {
	Strength Difficulty `json:"strength"`
}

// AddTime extends a friendly race. Host only.
type AddTime struct {
	Seconds int `json:"seconds"`
}

// End finishes a friendly race now. Host only.
type End struct {
	// Night ends a match night instead, before a round or in a break, with the rounds that it has had.
	Night bool `json:"night,omitempty"`
}

// Reschedule moves a match night that hasn't begun. Host only.
type Reschedule struct {
	StartsAt int64 `json:"startsAt"`
}

// Rematch opens the next race's lobby, unless someone else just did, and marks
// the sender ready in it. The first one decides whether the deal is the same.
type Rematch struct {
	SameDeal bool `json:"sameDeal,omitempty"`
	// Lobby leaves the sender unready, so that the lobby stays open even if they have only bots for rivals.
	Lobby bool `json:"lobby,omitempty"`
}

// Rename changes the sender's name, here and in rooms that they join later.
type Rename struct {
	Name string `json:"name"`
}

// Say is a line of chat, in a private room.
type Say struct {
	Text string `json:"text"`
}

// React shows one of Server.Reactions to the room.
type React struct {
	Emoji string `json:"emoji"`
}

// Ping asks for a Pong, for clients that cannot send WebSocket pings.
type Ping struct{}

func (Start) Type() string      { return "start" }
func (Move) Type() string       { return "move" }
func (Resign) Type() string     { return "resign" }
func (Watch) Type() string      { return "watch" }
func (Ready) Type() string      { return "ready" }
func (Configure) Type() string  { return "configure" }
func (Sit) Type() string        { return "sit" }
func (Leave) Type() string      { return "leave" }
func (Remove) Type() string     { return "remove" }
func (HandOver) Type() string   { return "hand-over" }
func (AddBot) Type() string     { return "add-bot" }
func (AddTime) Type() string    { return "add-time" }
func (End) Type() string        { return "end" }
func (Rematch) Type() string    { return "rematch" }
func (Rename) Type() string     { return "rename" }
func (Say) Type() string        { return "say" }
func (React) Type() string      { return "react" }
func (Ping) Type() string       { return "ping" }
func (Reschedule) Type() string { return "reschedule" }

func (Start) command()      {}
func (Move) command()       {}
func (Resign) command()     {}
func (Watch) command()      {}
func (Ready) command()      {}
func (Configure) command()  {}
func (Sit) command()        {}
func (Leave) command()      {}
func (Remove) command()     {}
func (HandOver) command()   {}
func (AddBot) command()     {}
func (AddTime) command()    {}
func (End) command()        {}
func (Rematch) command()    {}
func (Rename) command()     {}
func (Say) command()        {}
func (React) command()      {}
func (Ping) command()       {}
func (Reschedule) command() {}
