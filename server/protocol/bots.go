package protocol

// Wait is the sender's choice to go on waiting for people, in place of the bots that their quick match asked for.
type Wait struct{}

func (Wait) Type() string { return "wait" }
func (Wait) command()     {}

// BotMark is what a bot reached on a daily deal, at its usual pace and within the time limit. Home and ElapsedMs are as in a Standing.
type BotMark struct {
	Bot       Difficulty `json:"bot"`
	Home      int        `json:"home"`
	ElapsedMs int64      `json:"elapsedMs"`
}
