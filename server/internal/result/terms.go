package result

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// This file has the terms that a race is run on. A race's log stores them too, under their JSON names.

// Variant is an engine.Variant as it is stored.
type Variant struct {
	ID       string       `cbor:"1,keyasint"`
	Name     string       `cbor:"2,keyasint"`
	Decks    int          `cbor:"3,keyasint"`
	Columns  int          `cbor:"4,keyasint"`
	Rows     int          `cbor:"5,keyasint"`
	Passes   int          `cbor:"6,keyasint"`
	Build    engine.Build `cbor:"7,keyasint,omitempty"`
	TakeBack bool         `cbor:"8,keyasint,omitempty"`
}

// VariantOf returns a variant's stored form.
func VariantOf(v engine.Variant) Variant {
	r := v.Rules
	return Variant{v.ID, v.Name, r.Decks, r.Columns, r.Rows, r.Passes, r.Build, r.TakeBack}
}

// Rules returns the variant's rules.
func (v Variant) Rules() engine.Rules {
	return engine.Rules{Decks: v.Decks, Columns: v.Columns, Rows: v.Rows, Passes: v.Passes, Build: v.Build, TakeBack: v.TakeBack}
}

// Engine returns the variant as the engine knows it.
func (v Variant) Engine() engine.Variant {
	return engine.Variant{ID: v.ID, Name: v.Name, Rules: v.Rules()}
}

// Settings are protocol.Settings as they are stored. The two convert directly, so
// a field that is added to the wire type doesn't compile until it has a place here.
type Settings struct {
	Preset           protocol.Preset     `json:"preset" cbor:"1,keyasint"`
	Seats            int                 `json:"seats" cbor:"2,keyasint"`
	LimitSeconds     int                 `json:"limitSeconds" cbor:"3,keyasint,omitempty"`
	CountdownSeconds int                 `json:"countdownSeconds" cbor:"4,keyasint,omitempty"`
	Format           protocol.Format     `json:"format" cbor:"5,keyasint"`
	Target           int                 `json:"target,omitempty" cbor:"6,keyasint,omitempty"`
	LastCallSeconds  int                 `json:"lastCallSeconds" cbor:"7,keyasint,omitempty"`
	Proven           bool                `json:"proven" cbor:"8,keyasint,omitempty"`
	Difficulty       protocol.Difficulty `json:"difficulty,omitempty" cbor:"9,keyasint,omitempty"`
	Hints            bool                `json:"hints" cbor:"10,keyasint,omitempty"`
	HintsEach        int                 `json:"hintsEach,omitempty" cbor:"16,keyasint,omitempty"`
	SpectatorChat    bool                `json:"spectatorChat" cbor:"11,keyasint,omitempty"`
	Locked           bool                `json:"locked" cbor:"12,keyasint,omitempty"`
	StartHome        int                 `json:"startHome,omitempty" cbor:"13,keyasint,omitempty"`
	EvenOut          bool                `json:"evenOut,omitempty" cbor:"14,keyasint,omitempty"`
	// Boards is empty unless it was chosen.
	Boards protocol.Boards `json:"boards,omitempty" cbor:"17,keyasint,omitempty"`
}

// FairBoards reports whether watched boards wait for the slowest racer.
func (s Settings) FairBoards() bool {
	return s.Boards == protocol.FairBoards || s.Boards == "" && s.Preset == protocol.Strict
}

// View returns the settings as they are shown, with the boards that are in force.
func (s Settings) View(sealed bool) protocol.Settings {
	shown := protocol.Settings(s)
	if shown.Boards = protocol.LiveBoards; sealed || s.FairBoards() {
		shown.Boards = protocol.FairBoards
	}
	return shown
}

// Goal is the number of cards home that finishes a player's race.
func (s Settings) Goal(rules engine.Rules) int { return cmp.Or(s.Target, rules.Cards()) }

// Deal is a race's seed, and what is known about it.
type Deal struct {
	Seed engine.Seed `json:"seed" cbor:"1,keyasint"`
	// Salt hides a secret seed in its commitment. A known deal has none.
	Salt       string              `json:"salt,omitempty" cbor:"2,keyasint,omitempty"`
	Proven     bool                `json:"proven,omitempty" cbor:"3,keyasint,omitempty"`
	Difficulty protocol.Difficulty `json:"difficulty,omitempty" cbor:"4,keyasint,omitempty"`
}

// Commitment is the hex SHA-256 of "SEED:SALT".
func (d Deal) Commitment() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:%s", uint64(d.Seed), d.Salt))
	return hex.EncodeToString(sum[:])
}

// Known reports whether the seed was chosen or revealed before the race.
func (d Deal) Known() bool { return d.Salt == "" }

// AsKnown returns a copy to play again, now that the seed is no secret.
func (d Deal) AsKnown() *Deal {
	d.Salt = ""
	return &d
}
