package advice

import (
	"context"
	"fmt"

	"fortyrace/engine"
)

// checkpoint is a position that a game went through. after counts the record's moves up to the
// last time that the game was there.
type checkpoint struct {
	pos   engine.Position
	after int
}

// Review finds the last move of a record after which a win is still found, and that win.
// It goes no further back than the record's first given moves, which are its head start.
func (a *Advisor) Review(ctx context.Context, record engine.Record, given int) (Finding, error) {
	return a.search(ctx, fmt.Sprint(given, record), func(solve solveFunc) (Finding, error) {
		path, err := standingPath(record)
		if err != nil {
			return Finding{}, err
		}
		return lastWin(path[min(given, len(path)-1):], solve), nil
	})
}

// standingPath returns the deal, and the position after each move that was never taken back.
//
// What was taken back needs no search: all that the player did after last
// leaving one of these positions came by way of the next one.
func standingPath(record engine.Record) ([]checkpoint, error) {
	rules := record.Variant.Rules
	game, err := engine.NewGame(rules, engine.Deal(rules, record.Seed))
	if err != nil {
		return nil, err
	}
	path := []checkpoint{{pos: game.Position()}}
	for i, move := range record.Moves {
		if err := game.Play(move); err != nil {
			return nil, err
		}
		path = append(path[:game.Standing()], checkpoint{game.Position(), i + 1})
	}
	return path, nil
}

// lastWin bisects a path: a game that is lost stays lost. Its start is searched
// first, so that there is an answer even if time runs out.
func lastWin(path []checkpoint, solve solveFunc) (last Finding) {
	wins := func(i int, effort int64) bool {
		line, found := solve(path[i].pos, effort)
		if found {
			last = Finding{Found: true, After: path[i].after, Line: line}
		}
		return found
	}
	won, lost := 0, len(path)-1
	if wins(0, winEffort); lost == 0 || wins(lost, probeEffort) {
		return last
	}
	for lost-won > 1 {
		if middle := (won + lost) / 2; wins(middle, probeEffort) {
			won = middle
		} else {
			lost = middle
		}
	}
	return last
}
