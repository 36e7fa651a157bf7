package protocol

// The bounds of a match night.
const (
	MaxNightRounds = 20
	// MaxNightDays is how far ahead a night may start.
	MaxNightDays = 90
)

// NewNight is the body of POST /api/nights. Its Choices are those of every round.
type NewNight struct {
	Choices
	Name     string `json:"name"`
	StartsAt int64  `json:"startsAt"`
	Rounds   int    `json:"rounds"`
	// BreakSeconds is the time between rounds, 60 unless set.
	BreakSeconds int `json:"breakSeconds,omitempty"`
	// Group is the id of a group that the caller organises. MembersOnly keeps the seats for its members.
	Group       string `json:"group,omitempty"`
	MembersOnly bool   `json:"membersOnly,omitempty"`
}

// NightPlan is what a match night was booked as. Round N is its room's race N.
type NightPlan struct {
	Name         string `json:"name"`
	StartsAt     int64  `json:"startsAt"`
	Rounds       int    `json:"rounds"`
	BreakSeconds int    `json:"breakSeconds"`
	MembersOnly  bool   `json:"membersOnly,omitempty"`
}

// RoomNight is the match night that a room is for. A finished race's own address gives only the plan, with an empty Name.
type RoomNight struct {
	NightPlan
	// NextRoundAt is when the break ends, after a round that isn't the last.
	NextRoundAt int64 `json:"nextRoundAt,omitempty"`
	// EndedAt is set once the table is final: after the last round, or sooner if the host ended the night or nobody came.
	EndedAt int64 `json:"endedAt,omitempty"`
}

// Night is a match night with its table: GET /api/nights/{code}.
type Night struct {
	// ID is the room's watch code.
	ID string `json:"id"`
	NightPlan
	Variant     string   `json:"variant"`
	VariantName string   `json:"variantName"`
	Settings    Settings `json:"settings"`
	// Played counts the finished rounds, and EndedAt is as in a RoomNight.
	Played  int   `json:"played"`
	EndedAt int64 `json:"endedAt,omitempty"`
	// Seated counts those who have a seat, until the night is over.
	Seated int `json:"seated,omitempty"`
	// Code gives a seat. It is sent until the night is over, to those who asked by it, have a seat, or are in the night's group.
	Code string `json:"code,omitempty"`
	// Group is the id of the night's group, and is sent only to its members.
	Group string `json:"group,omitempty"`
	// Table is best first. Once the night is over, those in first place are its champions.
	Table []NightRow `json:"table"`
}

// NightRow is one player's night. Level rows share a Place.
type NightRow struct {
	Place int `json:"place"`
	Named
	// Points is the sum of Scores, which has the rounds that they played, in order.
	Points float64      `json:"points"`
	Scores []NightScore `json:"scores"`
}

// NightScore is a round's points: the share of the others in it that the player beat, out of 100.
type NightScore struct {
	Round  int     `json:"round"`
	Points float64 `json:"points"`
}

// ExportedNight is a night in which a player has a seat, or a Row of the table.
type ExportedNight struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	StartsAt int64     `json:"startsAt"`
	Row      *NightRow `json:"row,omitempty"`
}
