package protocol

// Export is everything that the server keeps about a player: GET /api/me/export.
type Export struct {
	ExportedAt int64            `json:"exportedAt"`
	Player     ExportedPlayer   `json:"player"`
	Groups     []Group          `json:"groups"`
	Seasons    []ExportedSeason `json:"seasons"`
	Statistics Statistics       `json:"statistics"`
	Slips      []Slip           `json:"slips,omitempty"`
	Nights     []ExportedNight  `json:"nights"`
	// Days are the dates of their daily streaks, the earliest first.
	Days []ExportedDay `json:"days"`
	// Challenges are those that they made or began, the earliest first.
	Challenges []ExportedChallenge `json:"challenges"`
	// Games are newest first. Any of which the first release kept only a score come last, with no code.
	Games       []ExportedGame `json:"games"`
	Appearances []Appearance   `json:"appearances"`
}

// ExportedPlayer is a guest's own record, without the hashes of their tokens and codes. One who has expired has only an id.
type ExportedPlayer struct {
	ID      string `json:"id"`
	Name    string `json:"name,omitempty"`
	NamedAt int64  `json:"namedAt,omitempty"`
	// NameLockedUntil is set once the operator has struck a name of theirs.
	NameLockedUntil int64 `json:"nameLockedUntil,omitempty"`
	// Aliases are the ids of the guests that were merged into this one.
	Aliases []string `json:"aliases,omitempty"`
	Account *Account `json:"account,omitempty"`
}

// ExportedChallenge is a player's part in a challenge.
type ExportedChallenge struct {
	OwnChallenge
	Results []ExportedResult `json:"results"`
}

// ExportedResult is what counts for a player at one of a challenge's deals.
type ExportedResult struct {
	Deal      int   `json:"deal"`
	Home      int   `json:"home"`
	ElapsedMs int64 `json:"elapsedMs"`
}

// ExportedDay is a date on which a player began a daily attempt.
type ExportedDay struct {
	Date    string          `json:"date"`
	Entries []ExportedEntry `json:"entries"`
}

// ExportedEntry is what an attempt scored.
type ExportedEntry struct {
	Variant   string `json:"variant"`
	Home      int    `json:"home"`
	ElapsedMs int64  `json:"elapsedMs"`
	Struck    bool   `json:"struck,omitempty"`
}

// ExportedGame is a line of a player's games, with their part of its result unless that has expired.
type ExportedGame struct {
	Game
	// Result has the name that they played under.
	Result *Standing `json:"result,omitempty"`
	// Sealed is set while the deal is secret, and the game then has no seed, record or times. A daily deal has SealedUntil too.
	Sealed      bool   `json:"sealed,omitempty"`
	SealedUntil int64  `json:"sealedUntil,omitempty"`
	Seed        string `json:"seed,omitempty"`
	Record      string `json:"record,omitempty"`
	// Times has the milliseconds from the deal to each move of the record.
	Times []int64 `json:"times,omitempty"`
	// Damaged marks a game that the store can no longer read.
	Damaged bool `json:"damaged,omitempty"`
}

// Appearance is a race that names a player who didn't race in it.
type Appearance struct {
	// Code is the room's watch code. A ghost's appearance has no code or race, as that game is someone else's.
	Code    string `json:"code,omitempty"`
	Race    int    `json:"race,omitempty"`
	EndedAt int64  `json:"endedAt"`
	Name    string `json:"name"`
	// Ghost means that someone played against a game of theirs. Otherwise they were in the room.
	Ghost bool `json:"ghost,omitempty"`
}

// Deleted answers DELETE /api/me.
type Deleted struct {
	ID string `json:"id"`
}

// Keeping is how long this server keeps things, in seconds: GET /api/keeping.
type Keeping struct {
	// GuestSeconds counts from the last visit of a guest who has no recovery code or passkey.
	GuestSeconds int64 `json:"guestSeconds"`
	// RoomSeconds counts from a room's last change, and LogSeconds from when a finished race was saved.
	RoomSeconds int64 `json:"roomSeconds"`
	LogSeconds  int64 `json:"logSeconds"`
	// ResultSeconds is absent if results are kept for good.
	ResultSeconds int64 `json:"resultSeconds,omitempty"`
}
