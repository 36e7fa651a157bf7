package hub

import (
	"context"
	"errors"
	"time"

	"fortyrace/server/internal/race"
)

const choreTimeout = 30 * time.Second

// startChores does the outside work that a state asks for. The server that
// wrote the state does it; if that fails or dies, the due index brings it up again.
func (r *room) startChores(s *race.State, now int64) {
	for _, chore := range s.Chores(now) {
		if !r.claim(chore, true) {
			continue
		}
		r.hub.spawn(func() {
			ctx, cancel := context.WithTimeout(r.hub.ctx, choreTimeout)
			defer cancel()
			command, err := r.hub.work(ctx, s, chore)
			if err == nil {
				_, err = r.hub.Do(ctx, r.code, command)
			}
			r.hub.warn("doing a room's chore", err, "room", r.code)
			r.claim(chore, false)
		})
	}
}

// claim marks a chore as under way or not, and reports whether that changed anything.
func (r *room) claim(chore race.Chore, running bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.chores[chore] == running {
		return false
	}
	if r.chores == nil {
		r.chores = map[race.Chore]bool{}
	}
	r.chores[chore] = running
	return true
}

func (h *Hub) work(ctx context.Context, s *race.State, chore race.Chore) (race.Command, error) {
	switch chore.Kind {
	case race.DrawDeal:
		return race.Supply{Order: s.Order(), Deal: h.Deal(ctx, s.Order())}, nil
	case race.PlanMoves:
		bot := s.Member(chore.Bot)
		moves, err := h.Plan(ctx, bot.Game(), bot.Bot)
		return race.Plan{Bot: bot.ID, Race: s.Race, Seq: bot.Seq, Moves: moves}, err
	default:
		return race.Post{Race: s.Race}, errors.Join(h.Finish(ctx, s), h.renewKeys(ctx, s))
	}
}
