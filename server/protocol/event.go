package protocol

// Listing is a challenge or a match night, as a list shows it.
type Listing struct {
	Kind EventKind `json:"kind"`
	// ID is a challenge's id, or a night's watch code.
	ID          string `json:"id"`
	Name        string `json:"name"`
	VariantName string `json:"variantName"`
	// Rounds counts a challenge's deals, or a night's rounds.
	Rounds int `json:"rounds"`
	// OpensAt is when a challenge was made, or when a night starts.
	OpensAt int64 `json:"opensAt"`
	// ClosesAt is when a challenge takes no more attempts. A night has one once it is over.
	ClosesAt int64 `json:"closesAt,omitempty"`
	// Over says that the table is final.
	Over        bool `json:"over,omitempty"`
	MembersOnly bool `json:"membersOnly,omitempty"`
	// Repeats is the id of the challenge that this one runs again.
	Repeats string `json:"repeats,omitempty"`
	// Entrants counts the rows of the table.
	Entrants int `json:"entrants"`
	// Winners share first place, once it is over. Beyond ten, the rest are left out.
	Winners []Named `json:"winners,omitempty"`
}

// EventKind says what an Event is. Later versions may add more.
type EventKind string

// The kinds of Event.
const (
	ChallengeEvent EventKind = "challenge"
	NightEvent     EventKind = "night"
)
