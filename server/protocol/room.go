package protocol

import "fortyrace/engine"

// Phase is how far a room's current race has come.
type Phase string

// The phases, in order. A rematch returns to the lobby, as does a public room's countdown that has lost its rivals.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Finished  Phase = "finished"
)

// Outcome is how a player's race ended.
type Outcome string

// Cleared means that the player reached the race's goal: every card home, or
// the target of a first-to race.
const (
	Cleared  Outcome = "cleared"
	Resigned Outcome = "resigned"
	Timeout  Outcome = "timeout"
)

// Reason says why a race ended, or what stopped a player. Later versions may add more.
type Reason string

// A race ends at its time limit, at the last call that follows a clear, by its host's choice,
// once all who still play have been offline for a while, or when no person is still playing.
const (
	ReasonTimeLimit  Reason = "time-limit"
	ReasonLastCall   Reason = "last-call"
	ReasonHostEnded  Reason = "host-ended"
	ReasonAllOffline Reason = "all-offline"
	ReasonAllDone    Reason = "all-done"
)

// These stop one player: too long without a move, leaving the room, and removal by the host.
const (
	ReasonIdle    Reason = "idle"
	ReasonLeft    Reason = "left"
	ReasonRemoved Reason = "removed"
)

// Room is a room as one viewer may see it. Times are the server's, in Unix milliseconds.
type Room struct {
	// Code is the watch code for those who came by it.
	Code string `json:"code"`
	// WatchCode works in place of Code in every address, and gives no seat.
	WatchCode string `json:"watchCode"`
	Phase     Phase  `json:"phase"`
	Race      int    `json:"race"`
	// Variant is a variant's id, and VariantName the name to show.
	Variant     string       `json:"variant"`
	VariantName string       `json:"variantName"`
	Rules       engine.Rules `json:"rules"`
	Settings    Settings     `json:"settings"`
	// Public rooms come from quick match, and their settings are fixed.
	Public bool   `json:"public,omitempty"`
	Host   string `json:"host"`
	// StandInFor is the member whose room it is, while they are away and Host has their role.
	StandInFor string `json:"standInFor,omitempty"`
	// Players are in this race, in joining order. Watchers are in the room but sit it out.
	Players    []Player `json:"players"`
	Watchers   []Player `json:"watchers"`
	Spectators int      `json:"spectators"`
	// Goal is the number of cards home that finishes a player's race.
	Goal int `json:"goal"`

	// CountdownAt is when a lobby will start by itself.
	CountdownAt int64 `json:"countdownAt,omitempty"`
	// BotsAt is when a quick match will seat the bots that its only player asked for.
	BotsAt int64 `json:"botsAt,omitempty"`
	// DealAt is when the countdown ends and the race's clock starts.
	DealAt int64 `json:"dealAt,omitempty"`
	// EndsAt is the time limit or the last call, whichever is first; once finished, the end.
	EndsAt   int64 `json:"endsAt,omitempty"`
	LastCall bool  `json:"lastCall,omitempty"`
	// EndReason says why a finished race ended. A race from before reasons were kept has none.
	EndReason Reason `json:"endReason,omitempty"`

	// NoLine says that the last start was called off, because head starts need a winning line and none was found.
	NoLine bool `json:"noLine,omitempty"`
	// Proven says, from the countdown on, whether a win is known for the deal.
	Proven     *bool      `json:"proven,omitempty"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// Known marks a deal whose seed was chosen or revealed before the race.
	Known bool `json:"known,omitempty"`
	// Commitment is the hex SHA-256 of the text "SEED:SALT".
	Commitment string `json:"commitment,omitempty"`
	Seed       string `json:"seed,omitempty"`
	Salt       string `json:"salt,omitempty"`
	// SealedUntil is when a daily deal's seed, records and boards open to all.
	SealedUntil int64 `json:"sealedUntil,omitempty"`
	// Challenge marks a game at a challenge's deal. Until that opens, the room has neither a Seed nor a SealedUntil.
	Challenge *ChallengePart `json:"challenge,omitempty"`
	// Daily is the UTC date of a ranked daily attempt, as 2026-01-31.
	Daily string `json:"daily,omitempty"`
	// PracticeOf is the date of the daily whose deal an unranked game is on.
	PracticeOf string `json:"practiceOf,omitempty"`
	// Unranked marks practice, or a game carried on past its time. It counts in no statistics.
	Unranked bool    `json:"unranked,omitempty"`
	Ghosts   []Ghost `json:"ghosts,omitempty"`
	// Night is set in a match night's room, and in its finished races.
	Night *RoomNight `json:"night,omitempty"`

	Standings []Standing `json:"standings,omitzero"`
}

// Player is someone in a room.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Label is Name, numbered where two in the room are alike: "Sam (2)".
	Label string `json:"label"`
	// Home is the cards home now, and Best the most ever.
	Home   int  `json:"home"`
	Best   int  `json:"best"`
	Online bool `json:"online"`
	Ready  bool `json:"ready,omitempty"`
	// Place is where a racer would stand if the race ended now, from 1. It is absent before the deal.
	Place int `json:"place,omitempty"`
	// BestMs is when Best was first reached, from the deal. It is sent only in a room with ghosts, to compare with their marks.
	BestMs int64 `json:"bestMs,omitempty"`
	// Gone is "left" or "removed" for a racer who is no longer in the room.
	Gone Reason `json:"gone,omitempty"`
	// Bot is a bot's strength.
	Bot Difficulty `json:"bot,omitempty"`
	// Program marks a player who has said that they are a program. In every rule they are a person.
	Program bool `json:"program,omitempty"`
	// Hints counts those that a racer has taken. It is sent only where they are limited by HintsEach.
	Hints int `json:"hints,omitempty"`
	// Waiting marks a watcher who arrived too late, and plays the next race.
	Waiting bool `json:"waiting,omitempty"`
	// Outcome and ElapsedMs are set once the player is done.
	Outcome   Outcome `json:"outcome,omitempty"`
	ElapsedMs int64   `json:"elapsedMs,omitempty"`
	// Reason says what stopped a player who neither reached the goal nor chose to finish.
	Reason Reason `json:"reason,omitempty"`
	// IdleUntil warns that, without a move, this player's race ends then.
	IdleUntil int64 `json:"idleUntil,omitempty"`
	// Wins and Points are the series score of the finished races: a point for each rival beaten.
	// Someone who got no card home beats nobody.
	Wins   int `json:"wins"`
	Points int `json:"points"`
	// StartHome is the player's head start, in cards home: their own if Handicapped, and otherwise the room's.
	StartHome   int  `json:"startHome,omitempty"`
	Handicapped bool `json:"handicapped,omitempty"`
	// ProposedStart is the head start that would even the room out, going by its earlier races. Only a lobby has it.
	ProposedStart *int `json:"proposedStart,omitempty"`
}

// Standing is a player's result. Home is the most cards ever home, and
// ElapsedMs runs from the deal until that count was first reached.
type Standing struct {
	Place     int        `json:"place"`
	Player    string     `json:"player"`
	Name      string     `json:"name"`
	Label     string     `json:"label"`
	Home      int        `json:"home"`
	ElapsedMs int64      `json:"elapsedMs"`
	Outcome   Outcome    `json:"outcome"`
	Moves     int        `json:"moves"`
	Hints     int        `json:"hints"`
	Bot       Difficulty `json:"bot,omitempty"`
	// Reason and StartHome are as in a Player. Home includes the head start, and Moves leaves its moves out.
	Reason    Reason `json:"reason,omitempty"`
	StartHome int    `json:"startHome,omitempty"`
	// Program is as in a Player.
	Program bool `json:"program,omitempty"`
}

// Ghost is recorded progress to race against.
type Ghost struct {
	Name string `json:"name"`
	// Marks[i] is when i+1 cards were first home, in milliseconds from the deal.
	Marks []int64 `json:"marks"`
}
