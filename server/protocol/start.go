package protocol

import "fortyrace/engine"

// Handicap gives one player or bot a head start, in place of the room's. Host only, in the lobby.
// It lasts through rematches. Without a StartHome, the player has the room's again.
type Handicap struct {
	Player    string `json:"player"`
	StartHome *int   `json:"startHome,omitempty"`
}

// EvenOut gives every player their ProposedStart. Host only, in the lobby.
type EvenOut struct{}

func (Handicap) Type() string { return "handicap" }
func (EvenOut) Type() string  { return "even-out" }

func (Handicap) command() {}
func (EvenOut) command()  {}

// MatchChoice is the body of POST /api/match.
type MatchChoice struct {
	VariantChoice
	// StartHome asks for an endgame of five minutes, with others who asked for the same number of cards home.
	StartHome int `json:"startHome,omitempty"`
	// Bots asks for bots near the caller's level, if nobody else has come within ten seconds.
	Bots bool `json:"bots,omitempty"`
}

// HeadStart is what a player knows from the moves that their game began with. The moves themselves come with the record.
type HeadStart struct {
	// Seen are the cards that those moves drew, in the order of the stock as it was dealt.
	Seen []engine.Card `json:"seen"`
	// Stock is the cards that are face down, the next one first, if they have all been seen in an earlier pass.
	Stock []engine.Card `json:"stock,omitempty"`
}
