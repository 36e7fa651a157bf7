package protocol

// Summary is how the caller has played: GET /api/me/summary. It covers the games of one variant or
// kind if it is asked to. Variants and Kinds each add up to Total, and so do Months with Undated.
type Summary struct {
	Total    Figures          `json:"total"`
	Variants []VariantFigures `json:"variants"`
	Kinds    []KindFigures    `json:"kinds"`
	// Months are those in which a game ended, oldest first, by the calendar of TimeZone.
	Months   []MonthFigures `json:"months"`
	TimeZone string         `json:"timeZone"`
	// Undated counts the games of Total that are older than the list of games. They have no kind, and are in no streak.
	Undated int `json:"undated"`
	// Uncounted counts the listed games that are not in Total: practice, and games without a move.
	Uncounted int `json:"uncounted"`
}

// Figures describe the games that count, which are those with a move, practice aside.
type Figures struct {
	Played int `json:"played"`
	// Won and Cleared count the games that are marked so in the list.
	Won     int `json:"won"`
	Cleared int `json:"cleared"`
	// Helped counts the games with hints or a head start. They set no record.
	Helped int `json:"helped"`
	// Streak is the wins since the last game that wasn't won. A win with help neither lengthens nor ends one.
	Streak     int `json:"streak"`
	BestStreak int `json:"bestStreak"`
	// AverageHome leaves out games with a head start, and is absent if there is no other.
	AverageHome *float64 `json:"averageHome,omitempty"`
	// BestHome is the most cards home without help.
	BestHome int `json:"bestHome"`
	// Times is absent until a deal has been cleared without help.
	Times *ClearTimes `json:"times,omitempty"`
}

// ClearTimes are those of the deals that were cleared without help.
type ClearTimes struct {
	BestMs int64 `json:"bestMs"`
	// MedianMs is taken from the times in whole seconds, or in whole minutes beyond two hours.
	MedianMs int64 `json:"medianMs"`
	// Variant, Code and Race name the game that set BestMs. An undated one has only a Variant.
	Variant string `json:"variant"`
	Code    string `json:"code,omitempty"`
	Race    int    `json:"race,omitempty"`
}

// VariantFigures are one variant's part of a Summary.
type VariantFigures struct {
	Variant     string  `json:"variant"`
	VariantName string  `json:"variantName"`
	Figures     Figures `json:"figures"`
}

// KindFigures are one kind's part of a Summary. The undated games are a part without a Kind.
type KindFigures struct {
	Kind    GameKind `json:"kind,omitempty"`
	Figures Figures  `json:"figures"`
}

// MonthFigures are one month's part of a Summary. Its numbers are as in Figures.
type MonthFigures struct {
	// Month is written as 2026-01.
	Month       string   `json:"month"`
	Played      int      `json:"played"`
	Won         int      `json:"won"`
	AverageHome *float64 `json:"averageHome,omitempty"`
}

// Rivals are the people whom the caller has raced most, in that order: GET /api/me/rivals.
type Rivals struct {
	Rivals []Rival `json:"rivals"`
}

// Rival is a head-to-head score. It counts the races in which both made a move, and one of them got a card home.
type Rival struct {
	// Player, Name, Label and Program are as in a Named, and are the rival's present ones.
	Player  string `json:"player"`
	Name    string `json:"name"`
	Label   string `json:"label"`
	Program bool   `json:"program,omitempty"`
	// Won counts the races in which the caller had the better place, and Lost those in which the rival had.
	Won  int `json:"won"`
	Lost int `json:"lost"`
	// LastAt is when the latest of them ended.
	LastAt int64 `json:"lastAt"`
}
