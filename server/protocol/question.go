package protocol

// Question asks the solver about a solo game that is played away from the server. The answer is an Advice.
//
//   - POST /api/solo/hint: Moves is the plan of the player that doesn't peek. Its first move is the hint. Follow it to
//     its end before asking again, since a new plan made halfway through a run could move the cards back.
//   - POST /api/solo/outlook: whether the game can still be won; no Moves.
//   - POST /api/solo/solution: Moves wins from the deal.
type Question struct {
	// Record is a record's text: the rules, the seed and every move so far.
	Record string `json:"record"`
}
