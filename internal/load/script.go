package load

import (
	_ "embed"
	"slices"
	"sync"

	"fortyrace/engine"
)

//go:embed game.txt
var wonGame []byte

const (
	// progressEvery is about how many moves there are to each that changes the cards home.
	progressEvery = 4
	// counts is how many values the cards home go through, from 0 to one short of a win.
	counts = 104
	// openingMoves is how many moves always fit in a message.
	openingMoves = 64
)

var record = sync.OnceValue(func() engine.Record {
	r, err := engine.ParseRecord(wonGame)
	if err != nil {
		panic(err) // It is part of the program.
	}
	return r
})

// WonGame returns a won game of Forty and Eight with a number of moves, from 250 to 310.
// It is a winning line after a false start, of some draws and a restart.
func WonGame(moves int) engine.Record {
	r := record()
	r.Moves = slices.Concat(slices.Repeat([]engine.Move{engine.Draw}, moves-len(r.Moves)-1), []engine.Move{engine.Restart}, r.Moves)
	return r
}

// script is what every player plays, round and round: a winning line with some
// moves taken back and made again, and a restart in place of the last move.
var script = sync.OnceValue(func() (turns []Turn) {
	r := record()
	game, err := engine.NewGame(r.Variant.Rules, engine.Deal(r.Variant.Rules, r.Seed))
	play := func(move engine.Move) {
		if err == nil {
			err = game.Play(move)
		}
		turns = append(turns, Turn{Moves: []string{move.String()}, Home: game.Home()})
	}
	line := r.Moves[:len(r.Moves)-1]
	extra := counts*progressEvery - len(r.Moves)
	for i, move := range line {
		home := game.Home()
		play(move)
		if game.Home() == home && len(turns)-i < extra*i/len(line) {
			play(engine.Undo)
			play(move)
		}
	}
	play(engine.Restart)
	if err != nil {
		panic(err) // A test plays the script.
	}
	return turns
})

// opening returns the script's first moves in as few messages as always fit.
func opening(moves int) (turns []Turn) {
	for part := range slices.Chunk(script()[:moves], openingMoves) {
		var turn Turn
		for _, t := range part {
			turn.Moves, turn.Home = append(turn.Moves, t.Moves...), t.Home
		}
		turns = append(turns, turn)
	}
	return turns
}

// homeAfter returns the cards home after some of the script's moves.
func homeAfter(moves int) int {
	s := script()
	return s[(moves+len(s)-1)%len(s)].Home
}
