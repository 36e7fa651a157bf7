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

// Hint is a move to make, and what it is for.
type Hint struct {
	Move   engine.Move `json:"move"`
	Reason string      `json:"reason"`
}

// hintsByBoard is a plan in its stored form: the hint to give, by the hash of each board on the way.
type hintsByBoard map[uint64]Hint

// Hint returns the next move of the strongest player that doesn't peek, or none.
//
// Moving a run takes several moves, and a new plan made halfway through could
// move the cards back. So the plan is stored under the seat's name, where any
// server finds it, and is used for as long as the player follows it.
func (a *Advisor) Hint(ctx context.Context, seat string, game engine.Game) ([]Hint, error) {
	key, pos := "live/hint/"+seat, game.Position()
	value, err := a.plans.Get(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var kept hintsByBoard
	if json.Unmarshal(value, &kept) == nil {
		if hint, ok := kept[boardHash(&pos)]; ok {
			return []Hint{hint}, nil
		}
	}

	hints, err := a.HintPlan(ctx, game)
	if err != nil || len(hints) == 0 {
		return nil, err
	}
	fresh := hintsByBoard{}
	for _, hint := range hints {
		fresh[boardHash(&pos)] = hint
		if err := pos.Play(hint.Move); err != nil {
			return nil, err
		}
	}
	value, _ = json.Marshal(fresh) // A map of hints always encodes.
	return hints[:1], a.plans.Put(ctx, key, value, planTTL)
}

// HintPlan returns the whole of a new plan, for a caller that keeps it in place of the store.
func (a *Advisor) HintPlan(ctx context.Context, game engine.Game) (hints []Hint, err error) {
	moves, err := a.plan(ctx, a.hints, game, solver.Hard)
	for i, reason := range Reasons(game.Position(), moves) {
		hints = append(hints, Hint{moves[i], reason})
	}
	return hints, err
}

// boardHash covers the rules too, which can change in the middle of a solo game.
func boardHash(pos *engine.Position) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, pos.Rules(), pos.Board())
	return h.Sum64()
}
