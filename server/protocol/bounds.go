package protocol

// The bounds of what a player types. The browser's are generated from these.
const (
	// MaxSeats is the most players that a race can have.
	MaxSeats = 100
	// MaxHintsEach is the largest limit on a player's hints.
	MaxHintsEach = 1000
	// MaxChat is the most code points in a line of chat.
	MaxChat = 500
)
