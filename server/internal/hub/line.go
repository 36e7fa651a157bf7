package hub

import (
	"context"

	"fortyrace/server/internal/fair"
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

// payer returns whom a task is charged to. All rooms' short tasks are one caller, within which the rooms' owners take turns.
// A search takes seconds, so it is charged to the host who asked for it, or failing that to another of the players here.
func (r *room) payer(s *race.State, task race.Task) fair.Caller {
	payer := fair.Caller{Address: "tasks", Guest: s.Owner}
	if task.Kind != race.FindLine {
		return payer
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	payer.Address = "searches"
	for _, p := range r.players {
		if payer = p.caller; p.person.ID == s.Host {
			break
		}
	}
	return payer
}
