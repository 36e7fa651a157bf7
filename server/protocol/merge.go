package protocol

// Me is the caller: GET /api/me.
type Me struct {
	Guest
	// Aliases are the ids of the guests who were merged into the caller. What they played keeps those ids.
	Aliases []string `json:"aliases,omitempty"`
}

// MergeOffers lists the guests that the caller's browser was before it signed in, and that have
// something to bring, oldest first: GET /api/me/merges.
type MergeOffers struct {
	Offers []MergeOffer `json:"offers"`
}

// MergeOffer says what merging a guest into the caller would bring, and what it would end.
type MergeOffer struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Games  int    `json:"games"`
	// Days counts the dates on which the guest played the daily, and Streak is their current one.
	Days   int `json:"days"`
	Streak int `json:"streak"`
	// Groups are the names of the guest's groups.
	Groups []string `json:"groups"`
	// OtherDevices, Recovery and Passkeys are the guest's other ways of signing in, all of which a merge ends.
	OtherDevices int  `json:"otherDevices"`
	Recovery     bool `json:"recovery"`
	Passkeys     int  `json:"passkeys"`
	// NameLockedUntil is present while a strike locks the guest's name. The lock carries over.
	NameLockedUntil int64 `json:"nameLockedUntil,omitempty"`
	// NameAfter is what the caller would be called: as now, unless they chose that name after the strike.
	NameAfter string `json:"nameAfter"`
}

// Merge is the body of POST /api/me/merges. It has the Player of an offer, or else the other guest's Token.
type Merge struct {
	Player string `json:"player,omitempty"`
	Token  string `json:"token,omitempty"`
}

// Merged answers a Merge, with the caller as they now are.
type Merged struct {
	Me
	// Finished is false if the guest had too much to move at once. The server moves the rest by itself.
	Finished bool `json:"finished"`
}
