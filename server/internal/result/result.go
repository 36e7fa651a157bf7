// Package result is a finished race as a value of its own. Everything in it was
// decided when the race ended, so reading one applies no rule and no limit, and
// gives the same answer in every later version. Nothing here does I/O.
//
// The numbers in the struct tags are the stored format. Never change or reuse one.
package result

import (
	"fmt"
	"slices"

	"fortyrace/server/protocol"
)

// ID is a race's permanent address.
type ID struct {
	WatchCode string `cbor:"1,keyasint"`
	Race      int    `cbor:"2,keyasint"`
}

func (id ID) String() string { return fmt.Sprintf("%s/%d", id.WatchCode, id.Race) }

// Kind is what a race counts for.
type Kind uint8

// The kinds. Practice counts in no statistics.
const (
	Solo Kind = iota + 1
	Race
	Daily
	Practice
	Challenge
)

// Result is a finished race. It never changes once it has been returned. Times are Unix milliseconds.
type Result struct {
	ID
	// Code is the room's short code, which expires with the room.
	Code     string   `cbor:"3,keyasint,omitempty"`
	Kind     Kind     `cbor:"4,keyasint"`
	Variant  Variant  `cbor:"5,keyasint"`
	Settings Settings `cbor:"6,keyasint"`
	Deal     Deal     `cbor:"7,keyasint"`
	Public   bool     `cbor:"8,keyasint,omitempty"`
	// Attempt is set for a Daily and a Challenge.
	Attempt *Attempt `cbor:"9,keyasint,omitempty"`
	// SealedUntil keeps the seed and the games from everyone until then.
	SealedUntil int64 `cbor:"10,keyasint,omitempty"`

	DealAt  int64 `cbor:"11,keyasint"`
	EndedAt int64 `cbor:"12,keyasint"`
	// Members are everyone who was in the room at the end, in joining order.
	Members []Member `cbor:"13,keyasint"`
	Ghosts  []Ghost  `cbor:"14,keyasint,omitempty"`
	// EndReason is empty for a race from before reasons were kept, and so is each member's Reason.
	EndReason protocol.Reason `cbor:"15,keyasint,omitempty"`
	// Night is set for a round of a match night.
	Night *NightPlan `cbor:"25,keyasint,omitempty"`
	// Challenge is the challenge's deal that an attempt, or a game that went on from one, was at.
	Challenge ChallengeDeal `cbor:"21,keyasint,omitzero"`
	// PracticeOf is the date of the daily whose deal a Practice was on.
	PracticeOf string `cbor:"26,keyasint,omitempty"`
}

// ChallengeDeal is one of a challenge's deals, counting from 1.
type ChallengeDeal struct {
	ID   string `json:"id" cbor:"1,keyasint"`
	Deal int    `json:"deal" cbor:"2,keyasint"`
}

// Attempt says whose ranked attempt at a sealed deal a race was. Someone who
// left during the countdown made an attempt, but is not among the members.
type Attempt struct {
	Player string `cbor:"1,keyasint"`
	// Date is the daily's UTC date, as 2026-01-31, and empty in a challenge.
	Date    string `cbor:"2,keyasint"`
	BeganAt int64  `cbor:"3,keyasint"`
}

// Member is a player or a bot. Names and games are stored apart from the rest.
type Member struct {
	ID   string              `cbor:"1,keyasint"`
	Name string              `cbor:"-"`
	Bot  protocol.Difficulty `cbor:"2,keyasint,omitempty"`
	Host bool                `cbor:"3,keyasint,omitempty"`
	// Wins and Points are the series score, this race included.
	Wins   int `cbor:"4,keyasint,omitempty"`
	Points int `cbor:"5,keyasint,omitempty"`

	// Place counts from 1. It is 0 for someone who wasn't in the race, and Waiting says that they came too late for it.
	Place   int              `cbor:"6,keyasint,omitempty"`
	Waiting bool             `cbor:"7,keyasint,omitempty"`
	Outcome protocol.Outcome `cbor:"8,keyasint,omitempty"`
	// Home is the cards home at the end, and Best the most ever, first reached ElapsedMs after the deal.
	Home      int   `cbor:"9,keyasint,omitempty"`
	Best      int   `cbor:"10,keyasint,omitempty"`
	ElapsedMs int64 `cbor:"11,keyasint,omitempty"`
	Moves     int   `cbor:"12,keyasint,omitempty"`
	Hints     int   `cbor:"13,keyasint,omitempty"`
	// Opening is how many of the game's turns had been played before it opened.
	Opening int `cbor:"14,keyasint,omitempty"`
	// Reason says what stopped a racer who neither reached the goal nor chose to finish.
	Reason protocol.Reason `cbor:"15,keyasint,omitempty"`
	// StartHome is the head start, in cards home. Such a game sets no best time. Its first turn
	// has the StartMoves moves that it was given, which Opening counts and Moves doesn't.
	StartHome  int `cbor:"16,keyasint,omitempty"`
	StartMoves int `cbor:"17,keyasint,omitempty"`
	// Program labels a player who has said that they are one.
	Program bool `cbor:"18,keyasint,omitempty"`
	// Game is empty unless the reader asked the archive for it.
	Game Game `cbor:"-"`
}

// Ghost is the recorded progress that a solo game was played against.
type Ghost struct {
	// Player is whose game it was. Without one, the ghost is anonymous.
	Player string `cbor:"1,keyasint,omitempty"`
	Name   string `cbor:"-"`
	Marks  Marks  `cbor:"2,keyasint"`
}

// Goal is the number of cards home that finished a player's race.
func (r *Result) Goal() int { return r.Settings.Goal(r.Variant.Rules()) }

// Racer returns the member with an id, or nil if there is none or they weren't in the race.
func (r *Result) Racer(id string) *Member {
	if i := slices.IndexFunc(r.Members, func(m Member) bool { return m.ID == id && m.Place > 0 }); i >= 0 {
		return &r.Members[i]
	}
	return nil
}

// Racers returns those who were in the race, best first.
func (r *Result) Racers() []*Member {
	racers := make([]*Member, 0, len(r.Members))
	for i := range r.Members {
		if r.Members[i].Place > 0 {
			racers = append(racers, &r.Members[i])
		}
	}
	slices.SortStableFunc(racers, func(a, b *Member) int { return a.Place - b.Place })
	return racers
}

// Won reports whether a member had every card of the pack home.
func (r *Result) Won(m *Member) bool { return m.Best == r.Variant.Rules().Cards() }

// Untouched reports a solo game without a move, which isn't worth keeping. An attempt always is.
func (r *Result) Untouched() bool {
	return r.Settings.Seats == 1 && r.Attempt == nil && !slices.ContainsFunc(r.Members, func(m Member) bool { return m.Moves > 0 })
}
