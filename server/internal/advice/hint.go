package advice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/store"
)

const planTTL = time.Hour

// movesByBoard is a plan in its stored form: the move to make, by the hash of each board on the way.
type movesByBoard map[uint64]engine.Move

// Hint returns the next move of the strongest player that doesn't peek, or none.
//
// Moving a run takes several moves, and a new plan made halfway through could
// move the cards back. So the plan is stored under the seat's name, where any
// server finds it, and is used for as long as the player follows it.
func (a *Advisor) Hint(ctx context.Context, seat string, game engine.Game) ([]engine.Move, error) {
	key, pos := "live/hint/"+seat, game.Position()
	value, err := a.plans.Get(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var kept movesByBoard
	if json.Unmarshal(value, &kept) == nil {
		if move, ok := kept[boardHash(&pos)]; ok {
			return []engine.Move{move}, nil
		}
	}

	moves, err := a.HintPlan(ctx, game)
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	fresh := movesByBoard{}
	for _, move := range moves {
		fresh[boardHash(&pos)] = move
		if err := pos.Play(move); err != nil {
			return nil, err
		}
	}
	value, _ = json.Marshal(fresh) // A map of moves always encodes.
	return moves[:1], a.plans.Put(ctx, key, value, planTTL)
}

// HintPlan returns the whole of a new plan, for a caller that keeps it in place of the store.
func (a *Advisor) HintPlan(ctx context.Context, game engine.Game) ([]engine.Move, error) {
	return a.plan(ctx, a.hints, game, solver.Hard)
}

// boardHash covers the rules too, which can change in the middle of a solo game.
func boardHash(pos *engine.Position) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, pos.Rules(), pos.Board())
	return h.Sum64()
}
