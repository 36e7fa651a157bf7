package protocol

import "fortyrace/engine"

// Server describes the installation: GET /api/server.
type Server struct {
	Version string `json:"version"`
	Build   string `json:"build"`
	// InviteURL is the origin to put in links, when the caller's own would not
	// work for others: the public URL, or the network address in place of localhost.
	InviteURL string           `json:"inviteUrl,omitempty"`
	Variants  []engine.Variant `json:"variants"`
	// DailyVariants are those of the Variants that have a daily deal.
	DailyVariants []engine.Variant `json:"dailyVariants"`
	Reactions     []string         `json:"reactions"`
	// SuggestedName is a fresh name to offer a new guest.
	SuggestedName string `json:"suggestedName"`
	// RetentionDays is how long a room lasts after its last change, and with it the addresses that have its short code.
	RetentionDays int `json:"retentionDays"`
	// KeepResultsSeconds is how long a finished race can be read by its watch code. It is absent if that is for good.
	KeepResultsSeconds int64 `json:"keepResultsSeconds,omitempty"`
}

// NewGuest is the body of POST /api/players.
type NewGuest struct {
	Naming
	// Program labels the guest as a program, for good. In every rule they remain a person.
	Program bool `json:"program,omitempty"`
}

// Naming is the body of PATCH /api/me. A new guest without a name is given one.
type Naming struct {
	Name string `json:"name"`
}

// Guest is a player's identity. Token is present only when it is issued.
type Guest struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token,omitempty"`
	// Program is as in a NewGuest.
	Program bool `json:"program,omitempty"`
}

// Transfer carries an identity to another device, once. POST /api/me/transfers
// issues it, and POST /api/transfers takes its Code and returns the Guest.
type Transfer struct {
	Code      string `json:"code"`
	ExpiresAt int64  `json:"expiresAt,omitempty"`
}

// NewRoom is the body of POST /api/rooms. Ghost, CarryOn and PlayFrom each make a solo
// room on the deal of a finished race, and take no Choices.
type NewRoom struct {
	Choices
	// RaceBot seats a bot near the caller's level, and starts the race.
	RaceBot bool `json:"raceBot,omitempty"`
	// Ghost shows that player's recorded progress as a rival.
	Ghost *Run `json:"ghost,omitempty"`
	// CarryOn starts at once from where the caller's own game stopped.
	CarryOn *Run `json:"carryOn,omitempty"`
	// PlayFrom starts at once from a point of anyone's game, unless it is sealed.
	PlayFrom *Point `json:"playFrom,omitempty"`
}

// Run names one player's game in one race.
type Run struct {
	Code   string `json:"code"`
	Race   int    `json:"race"`
	Player string `json:"player,omitempty"`
}

// VariantChoice is the body of POST /api/match and POST /api/daily/attempts.
type VariantChoice struct {
	Variant string `json:"variant,omitempty"`
}

// RoomList holds the public rooms to join or watch: GET /api/rooms.
type RoomList struct {
	Rooms []Room `json:"rooms"`
}

// Replay is a finished race, move by move: GET /api/rooms/{code}/races/{n}/replay.
type Replay struct {
	Room   Room          `json:"room"`
	Layout engine.Layout `json:"layout"`
	// Games are in the order of the standings.
	Games []PlayedGame `json:"games"`
}

// PlayedGame is one player's moves, undo and restart included.
type PlayedGame struct {
	Player string      `json:"player"`
	Turns  []TimedTurn `json:"turns"`
}

// TimedTurn is an accepted Move message: when it came, from the deal, and the cards home after it.
type TimedTurn struct {
	Ms    int64    `json:"ms"`
	Moves []string `json:"moves"`
	Home  int      `json:"home"`
}

// Advice is the solver's answer. Found false means that no move or win was
// found in the time allowed, not that none exists.
//
//   - POST /api/rooms/{code}/hint: Moves has the caller's next move, after message Seq.
//   - POST /api/rooms/{code}/outlook: whether a solo game can still be won; no Moves.
//   - POST /api/rooms/{code}/races/{n}/solution: Moves wins from the deal.
//   - POST /api/rooms/{code}/races/{n}/reviews/{player}: Moves wins from the
//     position after the first After moves of that player's record.
type Advice struct {
	Found bool     `json:"found"`
	Moves []string `json:"moves"`
	Seq   int      `json:"seq"`
	After int      `json:"after"`
	// Reasons has, for each move of a hint, a sentence for the player that says what it is for.
	Reasons []string `json:"reasons,omitempty"`
	// Moment is a review's, unless no win was found, or one was from where the game stopped.
	Moment *Moment `json:"moment,omitempty"`
	// Unfinished marks a review or a solution whose time ran out. It has no Moment. Asked for again, a review goes on from there.
	Unfinished bool `json:"unfinished,omitempty"`
}

// Games is a page of all the caller's finished games, newest first: GET /api/me/games.
type Games struct {
	Games []Game `json:"games"`
	// Next is the following page's "before". The last page has none. In a filtered list, one before it may be short or empty.
	Next string `json:"next,omitempty"`
}

// Game is one of a player's finished games. Home and ElapsedMs are as in a Standing.
type Game struct {
	// Code is the room's watch code, which with Race makes the game's permanent address.
	Code      string   `json:"code"`
	Race      int      `json:"race"`
	Variant   string   `json:"variant"`
	Kind      GameKind `json:"kind"`
	EndedAt   int64    `json:"endedAt"`
	Home      int      `json:"home"`
	ElapsedMs int64    `json:"elapsedMs"`
	Place     int      `json:"place"`
	Players   int      `json:"players"`
	// Won is first place with a card home where there was a rival, and otherwise a clear. Practice is never won.
	Won bool `json:"won,omitempty"`
	// Cleared says that every card of the pack came home.
	Cleared bool `json:"cleared,omitempty"`
	// Hints and StartHome are the help that the player had.
	Hints     int `json:"hints,omitempty"`
	StartHome int `json:"startHome,omitempty"`
	// NoMoves marks a game in which the player never moved, which counts in no statistics.
	NoMoves bool `json:"noMoves,omitempty"`
	// Expired marks a game whose result and replay the server no longer keeps.
	Expired bool `json:"expired,omitempty"`
}

// GameKind is what a game counts for. Later versions may add more.
type GameKind string

// The kinds. Practice, which includes a game carried on, counts in no statistics.
const (
	SoloGame      GameKind = "solo"
	RaceGame      GameKind = "race"
	DailyGame     GameKind = "daily"
	ChallengeGame GameKind = "challenge"
	PracticeGame  GameKind = "practice"
)

// RecentRaces are the caller's latest races whose rooms still last, newest first: GET /api/me/races.
type RecentRaces struct {
	Races []RecentRace `json:"races"`
}

// RecentRace is one of a player's results.
type RecentRace struct {
	Code        string   `json:"code"`
	Race        int      `json:"race"`
	Variant     string   `json:"variant"`
	VariantName string   `json:"variantName"`
	Daily       string   `json:"daily,omitempty"`
	EndedAt     int64    `json:"endedAt"`
	Players     int      `json:"players"`
	Goal        int      `json:"goal"`
	Result      Standing `json:"result"`
}

// Statistics are the caller's, for each variant played: GET /api/me/statistics.
type Statistics struct {
	Variants []VariantStatistics `json:"variants"`
}

// VariantStatistics count the finished games in which the player made a move.
type VariantStatistics struct {
	Variant     string `json:"variant"`
	VariantName string `json:"variantName"`
	Played      int    `json:"played"`
	// Won counts cleared deals, and BestMs is the quickest of them that had no head start.
	Won      int   `json:"won"`
	BestMs   int64 `json:"bestMs,omitempty"`
	BestHome int   `json:"bestHome"`
}
