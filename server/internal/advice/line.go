package advice

import (
	"context"

	"fortyrace/engine"
)

// Line returns the moves that win a deal, or none if a search of a few seconds finds none.
func (a *Advisor) Line(ctx context.Context, rules engine.Rules, seed engine.Seed) ([]engine.Move, error) {
	pos, err := engine.NewPosition(rules, engine.Deal(rules, seed))
	if err != nil {
		return nil, err
	}
	win, err := a.Win(ctx, pos)
	return win.Line, err
}
