package protocol

// Moment is the move after which a review finds no more wins. It is made in the position after the Advice's After moves.
type Moment struct {
	Played string `json:"played"`
	// Better is the first of the Advice's Moves, and Reason says what it is for.
	Better string `json:"better"`
	Reason string `json:"reason"`
	// Home is the cards home in that position.
	Home int `json:"home"`
	// Cause is absent if the review could not tell.
	Cause Cause `json:"cause,omitempty"`
}

// Cause tells a slip from bad luck.
type Cause string

// A Moment is a slip if the player that doesn't peek wins from its position. The Advice's Moves are then that player's.
const (
	CauseSlip Cause = "slip"
	CauseLuck Cause = "luck"
)

// Point is the position after the first After moves of a player's record.
type Point struct {
	Code   string `json:"code"`
	Race   int    `json:"race"`
	Player string `json:"player"`
	After  int    `json:"after"`
}

// Slips are the latest that the caller's reviews of their own games have found, newest game first: GET /api/me/slips.
type Slips struct {
	Slips []Slip `json:"slips"`
}

// Slip is a position to try again. Its Code is the room's watch code.
type Slip struct {
	Point
	VariantName string `json:"variantName"`
	EndedAt     int64  `json:"endedAt"`
	// Home is the cards home in that position.
	Home int `json:"home"`
	// Won says that the player has since won the deal in practice.
	Won bool `json:"won,omitempty"`
}
