package protocol

// Waiting is what there is for the caller to play: GET /api/me/waiting.
type Waiting struct {
	// Now is the server's time, and NextDayAt is when today's daily deal gives way to the next.
	Now       int64 `json:"now"`
	NextDayAt int64 `json:"nextDayAt"`
	// PlayedToday says that they have begun one of today's daily deals. Streak is as in a Calendar.
	PlayedToday bool `json:"playedToday"`
	Streak      int  `json:"streak"`
	// Challenges are their own and their groups', in which they have a deal left or under way, the soonest to close first.
	Challenges []OwnChallenge `json:"challenges"`
	// Night is the next at which they have a seat, or that one of their groups holds. It may have begun.
	Night *Listing `json:"night,omitempty"`
}
