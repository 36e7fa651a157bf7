package race

// A weight is what a new race counts for in a limit on rooms: one for each ordinary room's worth of what it stores.
const (
	membersPerWeight = 5
	movesPerWeight   = 1000
)

// ManyMoves take about a millisecond to replay or to write out, and several ordinary games to make. Work on so many is heavy.
const ManyMoves = 2000

// Weight is 1, and more for an opening of many moves. A night pays for all its rounds.
func (c Open) Weight() int {
	if c.Night != nil {
		return c.Night.Plan.Rounds
	}
	if c.Opening == nil {
		return 1
	}
	return 1 + c.Opening.run.moves/movesPerWeight
}

// RematchWeight returns the weight of the next race, which takes the whole roster along,
// if this player was the first to ask for it. For anyone else it is 0.
func (s *State) RematchWeight(player string) int {
	if s.again == nil || s.again.Player != player {
		return 0
	}
	return max(1, (len(s.Members)+len(s.departed))/membersPerWeight)
}
