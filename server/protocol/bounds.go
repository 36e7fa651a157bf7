package protocol

// The bounds of what a player types and is shown. The browser's are generated from these.
const (
	// MaxSeats is the most players that a race can have.
	MaxSeats = 100
	// MaxHintsEach is the largest limit on a player's hints.
	MaxHintsEach = 1000
	// MaxChat is the most code points in a line of chat.
	MaxChat = 500
	// MaxChallengeDeals is the most deals in a challenge.
	MaxChallengeDeals = 20
	// MaxDaysToClose is how far off a challenge's closing time can be set.
	MaxDaysToClose = 90
	// MaxChallengeDays is how long a challenge can be open, however it is extended.
	MaxChallengeDays = 180
	// MaxOpenChallenges is how many of the challenges that one player made can be open at once.
	MaxOpenChallenges = 20
	// MaxHeldByFollowed is the longest HeldBy that is kept up to date. A longer one may name racers who have drawn since.
	MaxHeldByFollowed = 24
)
