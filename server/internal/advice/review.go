package advice

import (
	"context"
	"fmt"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const (
	// maxProbes bounds a review's brief searches. Bisecting the longest game takes 15.
	maxProbes = 20
	// maxPlayOuts bounds the games that the player that doesn't peek plays for one review.
	maxPlayOuts = 3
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
	if reasons := Reasons(at.pos, r.line); len(reasons) > 0 {
		f.Moment = &protocol.Moment{Played: at.next.String(), Better: r.line[0].String(), Reason: reasons[0], Home: at.pos.Home(), Cause: cause}
	}
	return f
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
func (r *review) judge() (cause protocol.Cause) {
	for i := 0; i < maxPlayOuts && !r.atEnd(); i++ {
		from := r.won
		line, verdict := r.playOut(r.path[from].pos, r.path[from].seen)
		if verdict != protocol.CauseSlip {
			return verdict
		}
		if r.follow(line); r.won == from {
			return verdict
		}
		// The move played was part of that win too, so the moment comes later.
		reached := r.won
		if r.bisect(); r.won == reached {
			return verdict
		}
	}
	return ""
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
