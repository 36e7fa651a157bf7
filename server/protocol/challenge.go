package protocol

// NewChallenge is the body of POST /api/challenges.
type NewChallenge struct {
	Name  string `json:"name"`
	Deals int    `json:"deals"`
	// ClosesAt is the time from which no attempt can begin.
	ClosesAt int64  `json:"closesAt"`
	Variant  string `json:"variant,omitempty"`
	// Best is how many of a player's deals count. It is all of them unless it is set.
	Best int `json:"best,omitempty"`
	// Group is the id of a group that the caller organises. With MembersOnly, nobody else can play.
	Group       string `json:"group,omitempty"`
	MembersOnly bool   `json:"membersOnly,omitempty"`
}

// Closing is the body of PATCH /api/challenges/{id}. It has a later closing time, or else Now to close at once.
type Closing struct {
	ClosesAt int64 `json:"closesAt,omitempty"`
	Now      bool  `json:"now,omitempty"`
}

// Challenge is some sealed deals and their table: GET /api/challenges/{id}?offset=&limit=.
type Challenge struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Maker       Named  `json:"maker"`
	Variant     string `json:"variant"`
	VariantName string `json:"variantName"`
	// Goal is the number of cards in a deal.
	Goal  int `json:"goal"`
	Deals int `json:"deals"`
	Best  int `json:"best"`

	// Now is the server's time. From ClosesAt on, no attempt can begin.
	Now      int64 `json:"now"`
	OpensAt  int64 `json:"opensAt"`
	ClosesAt int64 `json:"closesAt"`
	// Over says that it has closed and its last attempt has ended. The table is then final, and the deals are open.
	Over bool `json:"over,omitempty"`

	// Group is shown only to its members.
	Group       string `json:"group,omitempty"`
	MembersOnly bool   `json:"membersOnly,omitempty"`

	// Rounds are the deals, in order.
	Rounds []ChallengeRound `json:"rounds"`
	// Table is one page of the Entrants, best first.
	Entrants int            `json:"entrants"`
	Table    []ChallengeRow `json:"table"`

	// The rest is the caller's. You is their row, wherever it is.
	You *ChallengeRow `json:"you,omitempty"`
	// Manages says that they may extend it, close it and remove entries.
	Manages bool `json:"manages,omitempty"`
	// Refusal says why they can't begin an attempt, where that isn't because it has closed.
	Refusal *Error `json:"refusal,omitempty"`
}

// ChallengeRound is one of a challenge's deals.
type ChallengeRound struct {
	Deal int `json:"deal"`
	// Played counts the attempts that have ended.
	Played int `json:"played"`
	// Commitment and Difficulty are absent until the deal has been prepared.
	Commitment string     `json:"commitment,omitempty"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// Seed and Salt are present once the challenge is over.
	Seed string `json:"seed,omitempty"`
	Salt string `json:"salt,omitempty"`
	// Attempt is the caller's, once they have begun it.
	Attempt *ChallengeAttempt `json:"attempt,omitempty"`
}

// ChallengeAttempt is a player's one go at a deal. Home and ElapsedMs are as in a Standing, once it has ended.
type ChallengeAttempt struct {
	// Code is its room's, while that lasts.
	Code      string `json:"code,omitempty"`
	Running   bool   `json:"running,omitempty"`
	Home      int    `json:"home"`
	ElapsedMs int64  `json:"elapsedMs"`
}

// ChallengeRow is a player in a challenge's table. Level rows share a Place.
type ChallengeRow struct {
	Place int `json:"place"`
	Named
	Played int `json:"played"`
	// Points are the sum of the best deals', to two decimals.
	Points float64 `json:"points"`
	// Results are for the deals that they played, in order.
	Results []DealResult `json:"results"`
}

// DealResult is how a player did at one deal. Points are the share of the others that they beat, out of 100.
type DealResult struct {
	Deal      int     `json:"deal"`
	Home      int     `json:"home"`
	ElapsedMs int64   `json:"elapsedMs"`
	Points    float64 `json:"points"`
	// Dropped marks a deal that isn't among the player's best, and adds nothing.
	Dropped bool `json:"dropped,omitempty"`
}

// ChallengePart says which deal of which challenge a game is at.
type ChallengePart struct {
	ID   string `json:"id"`
	Deal int    `json:"deal"`
}

// OwnChallenge is a challenge that a player has made or begun.
type OwnChallenge struct {
	Listing
	Made bool `json:"made,omitempty"`
	// Begun counts the deals that they have begun.
	Begun int `json:"begun"`
	// Removed says that their entry was.
	Removed bool `json:"removed,omitempty"`
	// Running is the code of an attempt of theirs that hasn't ended.
	Running string `json:"running,omitempty"`
}

// OwnChallenges are the caller's latest challenges, newest first: GET /api/challenges.
type OwnChallenges struct {
	Challenges []OwnChallenge `json:"challenges"`
}
