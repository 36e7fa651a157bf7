package hub

import (
	"context"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
)

// compute runs work that handles so many moves and waits for nothing: on the Cores if they are many.
func (h *Hub) compute(ctx context.Context, moves int, work func() error) error {
	if moves < race.ManyMoves {
		return work()
	}
	return h.Cores.Run(ctx, func(*fair.Core) error { return work() })
}

// Result is s.Result with only the games that are wanted, packed one at a time. It is nil if the archive has the result instead.
func (h *Hub) Result(ctx context.Context, s *race.State, wanted func(player string) bool) (*result.Result, error) {
	r, pack := s.UnpackedResult()
	if r == nil {
		return nil, nil
	}
	moves := 0
	for _, m := range r.Racers() {
		if !wanted(m.ID) {
			continue
		}
		moves += m.Moves // Many short games are heavy too.
		if err := h.compute(ctx, moves, func() error { m.Game = pack(m.ID); return nil }); err != nil {
			return nil, err
		}
	}
	return r, nil
}
