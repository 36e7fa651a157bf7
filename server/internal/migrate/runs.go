package migrate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// convertDailyValue takes format 1's two copies of an attempt. "daily/DATE/VARIANT/run/PLAYER" is the
// JSON of its replay, kept for a day's best. ".../marks/PLAYER" is its progress, which its result now gives.
func (m Migration) convertDailyValue(ctx context.Context, item store.Item) error {
	switch parts := strings.Split(item.Name, "/"); {
	case len(parts) != 5:
	case parts[3] == "marks":
		return m.Store.Delete(ctx, item.Name)
	case parts[3] == "run":
		return m.convertValue(ctx, item.Name, func(value []byte) error {
			r, err := resultOfRun(value)
			if err != nil {
				return fmt.Errorf("%w: %w", result.ErrDamaged, err)
			}
			if err := m.archive(ctx, r, 0); err != nil {
				return err
			}
			return m.Daily.Adopt(ctx, r)
		})
	}
	return nil
}

// resultOfRun rebuilds the result of a daily attempt from its replay.
func resultOfRun(value []byte) (*result.Result, error) {
	var run protocol.Replay
	if err := json.Unmarshal(value, &run); err != nil {
		return nil, err
	}
	room := run.Room
	if len(room.Standings) != 1 || len(run.Games) != 1 {
		return nil, errors.New("it isn't one player's game")
	}
	seed, err := engine.ParseSeed(room.Seed)
	if err != nil {
		return nil, err
	}
	turns, err := playRun(room.Rules, seed, run.Games[0].Turns)
	if err != nil {
		return nil, err
	}
	standing := room.Standings[0]
	r := &result.Result{
		ID: result.ID{WatchCode: room.WatchCode, Race: room.Race}, Code: room.Code, Kind: result.Daily,
		Variant:  result.VariantOf(engine.Variant{ID: room.Variant, Name: room.VariantName, Rules: room.Rules}),
		Settings: result.Settings(room.Settings),
		Deal:     result.Deal{Seed: seed, Salt: room.Salt, Proven: room.Proven != nil && *room.Proven, Difficulty: room.Difficulty},
		Attempt: &result.Attempt{
			Player: standing.Player, Date: room.Daily, BeganAt: room.DealAt - 1000*int64(room.Settings.CountdownSeconds),
		},
		SealedUntil: room.SealedUntil, DealAt: room.DealAt, EndedAt: room.EndsAt,
		Members: []result.Member{{
			ID: standing.Player, Name: standing.Name, Host: room.Host == standing.Player, Place: 1, Outcome: standing.Outcome,
			Home: turns[len(turns)-1].Home, Best: standing.Home, ElapsedMs: standing.ElapsedMs,
			Moves: standing.Moves, Hints: standing.Hints, Game: result.Pack(turns),
		}},
	}
	for _, g := range room.Ghosts {
		r.Ghosts = append(r.Ghosts, result.Ghost{Marks: g.Marks})
	}
	return r, nil
}

// playRun plays a replay's turns again, as they don't say how many cards were home in the middle of one.
func playRun(rules engine.Rules, seed engine.Seed, timed []protocol.TimedTurn) ([]result.Turn, error) {
	if err := rules.Validate(); err != nil || len(timed) == 0 {
		return nil, cmp.Or(err, errors.New("it has no moves"))
	}
	game, err := engine.NewGame(rules, engine.Deal(rules, seed))
	if err != nil {
		return nil, err
	}
	turns, best := make([]result.Turn, len(timed)), 0
	for i, t := range timed {
		moves := make([]engine.Move, len(t.Moves))
		for j, text := range t.Moves {
			if moves[j], err = engine.ParseMove(text); err == nil {
				err = game.Play(moves[j])
			}
			if err != nil {
				return nil, err
			}
			best = max(best, game.Home())
		}
		turns[i] = result.Turn{Ms: t.Ms, Moves: moves, Home: game.Home(), Best: best}
	}
	return turns, nil
}
