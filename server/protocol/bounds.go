package protocol

// The bounds of a room's choices that a page checks as they are typed.
const (
	// MaxSeats is the most players that a race can have.
	MaxSeats = 100
	// MaxHintsEach is the largest limit on a player's hints.
	MaxHintsEach = 1000
)
