package protocol

import "fortyrace/engine"

// Daily is one day of one variant: GET /api/daily?variant=&date=&offset=&limit=.
// Dates are UTC, as 2026-01-31.
type Daily struct {
	Date        string       `json:"date"`
	Variant     string       `json:"variant"`
	VariantName string       `json:"variantName"`
	Rules       engine.Rules `json:"rules"`
	// Goal is the number of cards in the deal.
	Goal int `json:"goal"`

	// First and Today are the ends of the archive. Now is the server's time, and NextAt is when Today ends.
	First  string `json:"first"`
	Today  string `json:"today"`
	Now    int64  `json:"now"`
	NextAt int64  `json:"nextAt"`

	// Commitment and Difficulty are absent while the deal is being prepared.
	Commitment string     `json:"commitment,omitempty"`
	Difficulty Difficulty `json:"difficulty,omitempty"`
	// Seed, Salt and a winning Line are present from ClosesAt on.
	ClosesAt int64    `json:"closesAt"`
	Seed     string   `json:"seed,omitempty"`
	Salt     string   `json:"salt,omitempty"`
	Line     []string `json:"line,omitempty"`

	// Leaderboard is one page of the day's Entries.
	Entries     int          `json:"entries"`
	Leaderboard []DailyEntry `json:"leaderboard"`
	Histogram   []DailyBar   `json:"histogram"`
	// BotMarks are marks to beat, weakest bot first, and never entries. They are absent until they have been worked out.
	BotMarks []BotMark `json:"botMarks,omitempty"`

	// The rest is the caller's. Neighbours are the places around You, and include it.
	Attempt    *DailyAttempt `json:"attempt,omitempty"`
	You        *DailyEntry   `json:"you,omitempty"`
	Neighbours []DailyEntry  `json:"neighbours,omitempty"`
	// Practice and CarriedOn are rooms' codes: the caller's latest practice, and the latest
	// game that carries on from their attempt. Each is absent once its game is over.
	Practice  string `json:"practice,omitempty"`
	CarriedOn string `json:"carriedOn,omitempty"`
}

// DailyEntry is an attempt that has ended. Home and ElapsedMs are as in a Standing.
type DailyEntry struct {
	Place     int    `json:"place"`
	Player    string `json:"player"`
	Name      string `json:"name"`
	Home      int    `json:"home"`
	ElapsedMs int64  `json:"elapsedMs"`
	// Label is Name, numbered where two in the same answer are alike: "Sam (2)".
	Label string `json:"label"`
	// Program is as in a Player.
	Program bool `json:"program,omitempty"`
}

// Named is a player in a list. Label and Program are as in a DailyEntry.
type Named struct {
	Player  string `json:"player"`
	Name    string `json:"name"`
	Label   string `json:"label"`
	Program bool   `json:"program,omitempty"`
}

// DailyBar counts the entries with From to To cards home. The last bar is the clears.
type DailyBar struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Count int `json:"count"`
}

// DailyAttempt is the room of a ranked attempt. On today's Daily, Date is
// yesterday's while an attempt runs past midnight.
type DailyAttempt struct {
	Code    string `json:"code"`
	Date    string `json:"date"`
	Running bool   `json:"running"`
	// Struck means that the operator took it off the leaderboard.
	Struck bool `json:"struck,omitempty"`
}

// DayChoice is the body of POST /api/daily/practice. The defaults are Forty and Eight, and today.
type DayChoice struct {
	Variant string `json:"variant,omitempty"`
	Date    string `json:"date,omitempty"`
}

// Calendar is the caller's month: GET /api/daily/calendar?variant=&month=.
type Calendar struct {
	Month string `json:"month"`
	// Streak counts the days in a row, up to today or yesterday, with a ranked attempt at any variant.
	Streak     int `json:"streak"`
	BestStreak int `json:"bestStreak"`
	DaysPlayed int `json:"daysPlayed"`
	// Days are those of the month with an attempt.
	Days []CalendarDay `json:"days"`
}

// CalendarDay has a Place if there is an entry for the variant that was asked for.
type CalendarDay struct {
	Date      string `json:"date"`
	Place     int    `json:"place,omitempty"`
	Home      int    `json:"home"`
	ElapsedMs int64  `json:"elapsedMs"`
}

// Group is a circle of friends with tables of its own. Until its link is replaced, its ID is the
// secret that lets anyone see it and join. POST /api/daily/groups takes a Naming.
type Group struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int    `json:"size"`
	// Founder is the member of longest standing, who may remove others.
	Founder string `json:"founder"`
}

// GroupList holds the caller's groups: GET /api/daily/groups.
type GroupList struct {
	Groups []Group `json:"groups"`
}

// GroupTables are a group's results: GET /api/daily/groups/{id}?variant=&date=.
type GroupTables struct {
	Group
	Date    string `json:"date"`
	Variant string `json:"variant"`
	Goal    int    `json:"goal"`
	// Day has the members with an entry, placed within the group.
	Day []DailyEntry `json:"day"`
	// Week has every member, for the seven days from Monday.
	Monday string      `json:"monday"`
	Week   []WeekTotal `json:"week"`
	// Removed are those who can't join until an organiser lets them. An organiser is told of all, and anyone else only of themselves.
	Removed []Named `json:"removed,omitempty"`
}

// WeekTotal adds up a member's entries, and ranks as they do.
type WeekTotal struct {
	DailyEntry
	Days   int `json:"days"`
	Clears int `json:"clears"`
}

// Strike is the body of POST /api/operator/strikes. It strikes a player's Entry, their Name, or both.
type Strike struct {
	Player string     `json:"player"`
	Entry  *DayChoice `json:"entry,omitempty"`
	Name   bool       `json:"name,omitempty"`
}

// Struck says what a Strike did.
type Struck struct {
	Message string `json:"message"`
}
