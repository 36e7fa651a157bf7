package protocol

import "fortyrace/engine"

// Preset decides the undo rule, and what spectators see unless Boards is chosen.
type Preset string

// Friendly has full undo, restart and live boards. Strict has no-peek undo and fair boards.
const (
	Friendly Preset = "friendly"
	Strict   Preset = "strict"
)

// Boards says how far a watched board may be ahead of the racers.
type Boards string

// LiveBoards show every move. FairBoards are held before any card that a racer still playing has not drawn.
const (
	LiveBoards Boards = "live"
	FairBoards Boards = "fair"
)

// Format is what a race is run for.
type Format string

// Clear is for the whole deal, Sprint for the most cards in a short time, and FirstTo for a target.
const (
	Clear   Format = "clear"
	Sprint  Format = "sprint"
	FirstTo Format = "first-to"
)

// Difficulty grades a deal, or the strength of a bot.
type Difficulty string

// The grades.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// Settings are a room's choices, beyond its rules and seed. Zero seconds means none.
type Settings struct {
	Preset           Preset `json:"preset"`
	Seats            int    `json:"seats"`
	LimitSeconds     int    `json:"limitSeconds"`
	CountdownSeconds int    `json:"countdownSeconds"`
	Format           Format `json:"format"`
	// Target is the number of cards that a first-to race is for.
	Target int `json:"target,omitempty"`
	// LastCallSeconds is how long the others have once someone has cleared.
	LastCallSeconds int `json:"lastCallSeconds"`
	// Proven asks for a deal with a known win, of this Difficulty if one is set.
	Proven     bool       `json:"proven"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// Hints is never true in a strict room.
	Hints bool `json:"hints"`
	// HintsEach is how many each player may take in a race, where there are Hints. It is absent if they are unlimited.
	HintsEach     int  `json:"hintsEach,omitempty"`
	SpectatorChat bool `json:"spectatorChat"`
	Locked        bool `json:"locked"`
	// StartHome is everyone's head start: the cards that are home when the race begins. A Handicap takes its place.
	StartHome int `json:"startHome,omitempty"`
	// EvenOut gives each player their ProposedStart after every race.
	EvenOut bool `json:"evenOut,omitempty"`
	// Boards is the Preset's own unless it was chosen. It is always fair in a public room and on a sealed deal.
	Boards Boards `json:"boards,omitempty"`
}

// Choices change a room's rules, seed or settings. What is absent stays as it
// is, or has its default in a new room. An empty Seed or Difficulty clears it.
// Rules with no Variant give the named variant that has them, if there is one.
type Choices struct {
	Variant          *string       `json:"variant,omitempty"`
	Rules            *engine.Rules `json:"rules,omitempty"`
	Seed             *string       `json:"seed,omitempty"`
	Preset           *Preset       `json:"preset,omitempty"`
	Seats            *int          `json:"seats,omitempty"`
	LimitSeconds     *int          `json:"limitSeconds,omitempty"`
	CountdownSeconds *int          `json:"countdownSeconds,omitempty"`
	Format           *Format       `json:"format,omitempty"`
	Target           *int          `json:"target,omitempty"`
	LastCallSeconds  *int          `json:"lastCallSeconds,omitempty"`
	Proven           *bool         `json:"proven,omitempty"`
	Difficulty       *string       `json:"difficulty,omitempty"`
	Hints            *bool         `json:"hints,omitempty"`
	SpectatorChat    *bool         `json:"spectatorChat,omitempty"`
	Locked           *bool         `json:"locked,omitempty"`
	// HintsEach limits each player's hints in a race, and 0 turns Hints off. UnlimitedHints lifts the limit.
	HintsEach      *int  `json:"hintsEach,omitempty"`
	UnlimitedHints bool  `json:"unlimitedHints,omitempty"`
	StartHome      *int  `json:"startHome,omitempty"`
	EvenOut        *bool `json:"evenOut,omitempty"`
	// Boards, once chosen, outlasts a change of Preset. An empty one goes back to the preset's own.
	Boards *Boards `json:"boards,omitempty"`
}
