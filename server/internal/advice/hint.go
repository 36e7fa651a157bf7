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

const keepPlan = time.Hour

// route is a plan, as the move to make at each board along it.
type route map[uint64]engine.Move

// Hint returns the next move of the strongest player that doesn't peek, or none.
//
// A run moves as several moves, and planning afresh among them could take it
// back. So the plan is stored under the name of the seat, where any server
// finds it, and holds for as long as the player keeps to it.
func (a *Advisor) Hint(ctx context.Context, seat string, game engine.Game) ([]engine.Move, error) {
	key, pos := "live/hint/"+seat, game.Position()
	value, err := a.plans.Get(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var kept route
	if json.Unmarshal(value, &kept) == nil {
		if move, ok := kept[boardHash(&pos)]; ok {
			return []engine.Move{move}, nil
		}
	}

	moves, err := plan(ctx, a.hints, game, solver.Hard)
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	fresh := route{}
	for _, move := range moves {
		fresh[boardHash(&pos)] = move
		if err := pos.Play(move); err != nil {
			return nil, err
		}
	}
	value, _ = json.Marshal(fresh) // A route always can be.
	return moves[:1], a.plans.Put(ctx, key, value, keepPlan)
}

// boardHash covers the rules too, which can change in the middle of a solo game.
func boardHash(pos *engine.Position) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, pos.Rules(), pos.Board())
	return h.Sum64()
}
