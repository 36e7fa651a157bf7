package upload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	maxElapsed = 365 * 24 * time.Hour
	maxHints   = 1_000_000
	maxSentAs  = 16
)

// earliestEnd is before any game was played. An earlier end comes from a clock that was never set.
var earliestEnd = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC).UnixMilli()

// Game is an upload that has been replayed, and is nobody's yet.
type Game struct {
	id     string
	sentAs []string
	// result has one member, without an id or a name, and no address.
	result result.Result
}

// Weight is what the game counts for in a limit on uploads: 1, and more for many moves.
func (g Game) Weight() int { return 1 + result.MovesOf(&g.result.Members[0])/1000 }

// Replay checks an upload against the rules, and does no I/O. Its errors are refusals.
func Replay(u protocol.Upload, maxMoves int, now int64) (Game, error) {
	id := strings.ToLower(strings.ReplaceAll(u.ID, "-", ""))
	if len(id) != 32 || strings.Trim(id, "0123456789abcdef") != "" {
		return Game{}, protocol.BadRequest.Errorf("The id must be a UUID, not %.40q.", u.ID)
	}
	record, err := engine.ParseRecord([]byte(u.Record))
	if err != nil {
		return Game{}, race.BadChoice(err)
	}
	if err := cmp.Or(checkFigures(u), checkMoves(u, len(record.Moves), maxMoves)); err != nil {
		return Game{}, err
	}
	member, err := play(record, u)
	if err != nil {
		return Game{}, err
	}
	setup, err := race.NewSetup(protocol.Choices{Seats: new(1), Proven: &u.Proven})
	if err != nil {
		return Game{}, err
	}
	setup.Settings.StartHome = u.StartHome
	if u.EndedAt < earliestEnd || u.EndedAt > now {
		u.EndedAt = now
	}
	deal := result.Deal{Seed: record.Seed, Proven: u.Proven}
	if u.Proven {
		deal.Difficulty = u.Difficulty
	}
	return Game{id, u.SentAs, result.Result{
		Kind: result.Solo, Variant: result.VariantOf(record.Variant), Settings: setup.Settings, Deal: deal,
		DealAt: u.EndedAt - u.ElapsedMs, EndedAt: u.EndedAt, EndReason: protocol.ReasonAllDone, Members: []result.Member{member},
	}}, nil
}

func checkFigures(u protocol.Upload) error {
	switch {
	case u.ElapsedMs < 0 || u.ElapsedMs > maxElapsed.Milliseconds():
		return protocol.BadRequest.Errorf("elapsedMs must be from 0 to %d, which is a year, not %d.", maxElapsed.Milliseconds(), u.ElapsedMs)
	case u.Hints < 0 || u.Hints > maxHints:
		return protocol.BadRequest.Errorf("hints must be from 0 to %d, not %d.", maxHints, u.Hints)
	case u.StartHome < 0:
		return protocol.BadRequest.Errorf("startHome must be 0 or more, not %d.", u.StartHome)
	case len(u.SentAs) > maxSentAs:
		return protocol.BadRequest.Errorf("sentAs can list at most %d guests.", maxSentAs)
	case !slices.Contains([]protocol.Difficulty{"", protocol.Easy, protocol.Medium, protocol.Hard}, u.Difficulty):
		return protocol.BadRequest.Errorf("The difficulty is easy, medium or hard, not %.40q.", u.Difficulty)
	}
	return nil
}

func checkMoves(u protocol.Upload, moves, maxMoves int) error {
	switch {
	case moves == 0:
		return protocol.BadRequest.Errorf("The record has no moves, and a game that nobody touched isn't kept.")
	case moves > maxMoves:
		return protocol.TooLarge.Errorf("A game can have at most %d moves, undone ones included.", maxMoves)
	case len(u.Times) > 0 && len(u.Times) != moves:
		return protocol.BadRequest.Errorf("times needs one number for each of the record's %d moves, and has %d.", moves, len(u.Times))
	}
	var before int64
	for i, ms := range u.Times {
		if ms < before || ms > u.ElapsedMs {
			return protocol.BadRequest.Errorf("times must run from 0 up to elapsedMs and never go back, but move %d has %d.", i+1, ms)
		}
		before = ms
	}
	return nil
}

// play returns the player's part of the result. A head start is one turn, at the moment of the deal, as in a race.
func play(record engine.Record, u protocol.Upload) (result.Member, error) {
	rules := record.Variant.Rules
	game, err := engine.NewGame(rules, engine.Deal(rules, record.Seed))
	if err != nil {
		return result.Member{}, race.BadChoice(err)
	}
	m := result.Member{
		Host: true, Place: 1, Outcome: protocol.Resigned, ElapsedMs: u.ElapsedMs, Moves: len(record.Moves), Hints: u.Hints, StartHome: u.StartHome,
	}
	turns := make([]result.Turn, 0, m.Moves)
	for i, move := range record.Moves {
		if game.Won() {
			return m, protocol.BadRequest.Errorf("Move %d (%s) follows the one that wins.", i+1, move)
		}
		if m.Best >= u.StartHome && m.StartMoves > 0 && (move == engine.Restart || move == engine.Undo && game.Standing() == m.StartMoves) {
			return m, protocol.BadRequest.Errorf("Move %d (%s) goes back into the head start, whose moves are final.", i+1, move)
		}
		if err := game.Play(move); err != nil {
			return m, race.BadChoice(&engine.IllegalMoveError{At: i + 1, Move: move, Reason: err})
		}
		var ms int64
		switch {
		case m.Best < u.StartHome && (move == engine.Undo || move == engine.Restart):
			return m, protocol.BadRequest.Errorf("Move %d (%s) is in the head start, which takes nothing back.", i+1, move)
		case m.Best < u.StartHome:
			m.Opening, m.StartMoves, m.Moves = 1, i+1, m.Moves-1
		case len(u.Times) > 0:
			ms = u.Times[i]
		default:
			ms = u.ElapsedMs * int64(i+1-m.StartMoves) / int64(m.Moves)
		}
		if own := i >= m.StartMoves; i == 0 || own && (i == m.StartMoves || len(u.Times) == 0 || ms != turns[len(turns)-1].Ms) {
			turns = append(turns, result.Turn{Ms: ms})
		}
		m.Home, m.Best = game.Home(), max(m.Best, game.Home())
		turn := &turns[len(turns)-1]
		turn.Moves, turn.Home, turn.Best = append(turn.Moves, move), m.Home, m.Best
	}
	if m.Best < u.StartHome {
		return m, protocol.BadRequest.Errorf("startHome is %d, but the record never has more than %d cards home. It must begin with the opening's moves.", u.StartHome, m.Best)
	}
	if m.Moves == 0 {
		return m, protocol.BadRequest.Errorf("The record has no moves after its head start, and a game that nobody touched isn't kept.")
	}
	if game.Won() {
		m.Outcome = protocol.Cleared
	}
	m.Game = result.Pack(turns)
	return m, nil
}
