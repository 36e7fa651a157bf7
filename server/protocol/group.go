package protocol

// Club is a group's page: GET /api/groups/{id}?invite=.
type Club struct {
	Group
	Now int64 `json:"now"`
	// Invitation is what a link needs as ?invite=, once the group's first link has been replaced. Only members are told it.
	Invitation string `json:"invitation,omitempty"`
	// Members are in joining order. Removed is as in GroupTables.
	Members []GroupMember `json:"members"`
	Removed []Named       `json:"removed,omitempty"`
	// Unfinished are the events that are open or coming, soonest first.
	Unfinished []Listing `json:"unfinished"`
	// Again is the id of the latest challenge in Past, until it has been run again.
	Again   string     `json:"again,omitempty"`
	Past    EventPage  `json:"past"`
	Seasons SeasonPage `json:"seasons"`
}

// GroupMember is a member of a group. The founder is always an Organiser.
type GroupMember struct {
	Named
	Organiser bool `json:"organiser,omitempty"`
}

// EventPage has a group's finished events, the latest first: GET /api/groups/{id}/events?before=.
type EventPage struct {
	Events []Listing `json:"events"`
	// Next is the following page's before.
	Next int `json:"next,omitempty"`
}

// SeasonPage has a group's seasons, the latest to end first: GET /api/groups/{id}/seasons?before=.
type SeasonPage struct {
	Seasons []Season `json:"seasons"`
	Next    int      `json:"next,omitempty"`
}

// SeasonTerms is the body of POST /api/groups/{id}/seasons. PATCH /api/seasons/{id} takes the fields that change.
type SeasonTerms struct {
	Name string `json:"name,omitempty"`
	// From and To are its first and last days in TimeZone, which is an IANA name, and UTC unless given.
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	TimeZone string `json:"timeZone,omitempty"`
	// Best is how many of each member's events count. With 0, all do.
	Best *int `json:"best,omitempty"`
}

// Season gathers a group's challenges that close, and its nights that start, between StartsAt and EndsAt.
type Season struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	From     string `json:"from"`
	To       string `json:"to"`
	TimeZone string `json:"timeZone"`
	Best     int    `json:"best"`
	StartsAt int64  `json:"startsAt"`
	EndsAt   int64  `json:"endsAt"`
	// Finished says that its table will never change. Champions share its first place.
	Finished  bool    `json:"finished,omitempty"`
	Champions []Named `json:"champions,omitempty"`
}

// SeasonTable is a season with its table: GET /api/seasons/{id}?invite=.
type SeasonTable struct {
	Season
	// Group is there for a caller who is a member, or who has shown its invitation.
	Group       *Group `json:"group,omitempty"`
	MayOrganise bool   `json:"mayOrganise,omitempty"`
	Now         int64  `json:"now"`
	// Events are those that have been counted, the earliest first. Unfinished ones will count once they are over.
	Events     []Listing   `json:"events"`
	Unfinished []Listing   `json:"unfinished"`
	Table      []SeasonRow `json:"table"`
}

// SeasonRow is a member who has played in a season. Level rows share a Place.
type SeasonRow struct {
	Named
	Place   int            `json:"place"`
	Points  float64        `json:"points"`
	Results []SeasonResult `json:"results"`
}

// SeasonResult is a member's share of the field beaten, out of 100, in the event with that index in Events.
type SeasonResult struct {
	Event  int     `json:"event"`
	Points float64 `json:"points"`
	// Dropped means that it isn't among their best.
	Dropped bool `json:"dropped,omitempty"`
}

// ExportedSeason is a season that a player named, or in whose final table they have a Place.
type ExportedSeason struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Place  int     `json:"place,omitempty"`
	Points float64 `json:"points,omitempty"`
}
