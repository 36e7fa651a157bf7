package hub

import (
	"context"

	"fortyrace/server/internal/race"
)

// drawDeal answers the DrawDeal task.
func (h *Hub) drawDeal(ctx context.Context, s *race.State) race.Supply {
	deal, moves := h.Deal(ctx, s.DealToDraw())
	return race.Supply{Order: s.Order(), Deal: deal, Line: race.NewLine(s.Variant.Rules, deal.Seed, moves)}
}

// findLine answers the FindLine task. A busy solver is an error, so the task comes up again, and isn't taken for "no line".
func (h *Hub) findLine(ctx context.Context, s *race.State) (race.Solved, error) {
	q := s.LineQuery()
	moves, err := h.Solve(ctx, q.Rules, q.Seed)
	return race.Solved{Query: q, Line: race.NewLine(q.Rules, q.Seed, moves)}, err
}
