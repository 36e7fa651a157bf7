package protocol

import "fortyrace/engine"

// Upload is a solo game that was played away from the server: the body of POST /api/me/games.
type Upload struct {
	// ID is a UUID of the client's own. Sending it again changes nothing, and gives the same code.
	ID string `json:"id"`
	// Record is a record's text.
	Record string `json:"record"`
	// ElapsedMs is the game's clock when it ended.
	ElapsedMs int64 `json:"elapsedMs"`
	// EndedAt is replaced with the time of arrival if it is in the future, or before 2020.
	EndedAt int64 `json:"endedAt"`
	// Times has the game's clock at each move of the record. Moves in a row with the same time are one turn.
	// Without it, the moves are spread evenly.
	Times []int64 `json:"times,omitempty"`
	Hints int     `json:"hints,omitempty"`
	// StartHome is a head start: the record's moves are an opening until so many cards are home.
	StartHome int `json:"startHome,omitempty"`
	// Proven and Difficulty are what the deal came labelled with.
	Proven     bool       `json:"proven,omitempty"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// SentAs lists other guests as whom the client has sent this game without hearing back.
	// If one of them has it, it stays theirs.
	SentAs []string `json:"sentAs,omitempty"`
}

// Uploaded answers an Upload.
type Uploaded struct {
	// Code is the game's watch code. The game is race 1 there.
	Code string `json:"code"`
}

// SeedOrder is the body of POST /api/seeds. Variant and Rules are as in Choices.
type SeedOrder struct {
	Variant    string        `json:"variant,omitempty"`
	Rules      *engine.Rules `json:"rules,omitempty"`
	Difficulty Difficulty    `json:"difficulty,omitempty"`
	// Endgame asks for each deal's Opening.
	Endgame bool `json:"endgame,omitempty"`
	// Count is from 1 to 20, and 1 unless set.
	Count int `json:"count,omitempty"`
}

// Seeds answers a SeedOrder. It has fewer deals than were ordered, or none, if no more are proven yet.
type Seeds struct {
	Deals []SoloDeal `json:"deals"`
}

// SoloDeal is a deal for solo play. Other players may be given it too, and no race is.
type SoloDeal struct {
	Seed       string     `json:"seed"`
	Proven     bool       `json:"proven"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// Opening is the first moves of a line that wins, up to half the pack home.
	Opening []string `json:"opening,omitempty"`
}
