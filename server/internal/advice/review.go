package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const (
	// maxProbes bounds a review's brief searches. Bisecting the longest game takes 15.
	maxProbes = 20
	// maxRounds bounds the moments that one review judges. The player that doesn't peek plays up to two games for each.
	maxRounds = 3
)

// checkpoint is a position that a game went through. after counts the record's moves up to the
// last time that the game was there, and seen the cards of the stock that had been drawn by then.
type checkpoint struct {
	pos         engine.Position
	after, seen int
	// next is the move that led to the following checkpoint.
	next engine.Move
}

// Review finds the last move of a record after which a win is still found, that win, and the moment that followed.
// It goes no further back than the record's first given moves, which are its head start.
func (a *Advisor) Review(ctx context.Context, record engine.Record, given int) (Finding, error) {
	return a.search(ctx, fmt.Sprint(given, record), func(s searcher) (Finding, error) {
		path, err := standingPath(record)
		if err != nil {
			return Finding{}, err
		}
		return lastWin(path[min(given, len(path)-1):], s), nil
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
		path[len(path)-1].next = move
		if err := game.Play(move); err != nil {
			return nil, err
		}
		path = append(path[:game.Standing()], checkpoint{pos: game.Position(), after: i + 1, seen: game.Seen()})
	}
	return path, nil
}

// review is the search for the last winnable checkpoint of a path. If found, line wins from the one at index won.
type review struct {
	searcher
	path        []checkpoint
	found       bool
	won, probes int
	line        []engine.Move
}

// lastWin searches the path's start first, so that there is an answer even if time runs out.
func lastWin(path []checkpoint, s searcher) Finding {
	r := review{searcher: s, path: path}
	if r.wins(0, winEffort); !r.atEnd() && !r.wins(len(path)-1, probeEffort) {
		r.bisect()
	}
	if !r.found {
		return Finding{}
	}
	cause := r.judge()
	at := path[r.won]
	f := Finding{Found: true, After: at.after, Line: r.line}
	if r.atEnd() {
		return f
	}
	f.Line = pointFirst(r.line, at)
	if reasons := Reasons(at.pos, f.Line); len(reasons) > 0 {
		f.Moment = &protocol.Moment{Played: at.next.String(), Better: f.Line[0].String(), Reason: reasons[0], Home: at.pos.Home(), Cause: cause}
	}
	return f
}

// pointFirst begins a win with its move of the card that was played, or that a draw buried, if it wins in that
// order too. The move that it began with may have nothing to do with what went wrong.
func pointFirst(line []engine.Move, at checkpoint) []engine.Move {
	pile, _ := at.next.Piles()
	for i, move := range line {
		switch from, _ := move.Piles(); from {
		case 0:
			return line
		case cmp.Or(pile, engine.Waste):
			if reordered := slices.Concat(line[i:i+1], line[:i], line[i+1:]); isWin(at.pos, reordered) {
				return reordered
			}
			return line
		}
	}
	return line
}

func (r *review) atEnd() bool { return r.won == len(r.path)-1 }

func (r *review) wins(i int, effort int64) bool {
	r.probes++
	line, found := r.solve(r.path[i].pos, effort)
	if found {
		r.found, r.won = true, i
		r.follow(line)
	}
	return found
}

// bisect relies on a game that is lost staying lost. A search can miss a win, though, and a line can then lead past it.
func (r *review) bisect() {
	for lost := len(r.path) - 1; lost-r.won > 1 && r.probes < maxProbes; {
		if middle := (r.won + lost) / 2; !r.wins(middle, probeEffort) {
			lost = middle
		} else if r.won >= lost {
			lost = len(r.path) - 1
		}
	}
}

// judge lets the player that doesn't peek play from the last win. Its win, if it has one, replaces the solver's.
// It gives no cause if the moment keeps moving on.
func (r *review) judge() protocol.Cause {
	for i := 0; i < maxRounds && !r.atEnd(); i++ {
		from := r.won
		if !r.playerWins(from) {
			return protocol.CauseLuck
		}
		reached := r.won
		if reached > from {
			r.bisect() // The move played was part of that win too, so the moment comes later.
		}
		if r.won > reached {
			continue
		}
		// The player can find a win that a brief search misses, and the move played was then no slip.
		if r.atEnd() || !r.playerWins(reached+1) {
			return protocol.CauseSlip
		}
		r.bisect()
	}
	return ""
}

func (r *review) playerWins(i int) bool {
	line, won := r.playOut(r.path[i].pos, r.path[i].seen)
	if won {
		r.won = i
		r.follow(line)
	}
	return won
}

// follow takes a win from the checkpoint at r.won, and goes on along the path for as long as the moves played fit
// into it. So a move is never blamed that the win makes too, if only later or on another empty pile.
func (r *review) follow(line []engine.Move) {
	for r.line = line; !r.atEnd(); r.won++ {
		rest, ok := without(r.line, r.path[r.won].next, r.path[r.won+1].pos)
		if !ok {
			return
		}
		r.line = rest
	}
}

// without takes out of a line the move of a card that has been played, and reports whether the rest still wins.
func without(line []engine.Move, played engine.Move, pos engine.Position) ([]engine.Move, bool) {
	from, to := played.Piles()
	i := slices.IndexFunc(line, func(m engine.Move) bool {
		source, _ := m.Piles()
		return m == played || from != 0 && source == from
	})
	if i < 0 {
		return nil, false
	}
	rest := slices.Concat(line[:i], line[i+1:])
	if isWin(pos, rest) {
		return rest, true
	}
	_, planned := line[i].Piles()
	swapPiles(rest[i:], planned, to)
	return rest, isWin(pos, rest)
}

func swapPiles(moves []engine.Move, a, b engine.Pile) {
	swap := func(p engine.Pile) engine.Pile {
		switch p {
		case a:
			return b
		case b:
			return a
		}
		return p
	}
	for i, move := range moves {
		if from, to := move.Piles(); from != 0 {
			moves[i] = engine.Transfer(swap(from), swap(to))
		}
	}
}

func isWin(pos engine.Position, line []engine.Move) bool {
	for _, move := range line {
		if pos.Play(move) != nil {
			return false
		}
	}
	return pos.Won()
}
