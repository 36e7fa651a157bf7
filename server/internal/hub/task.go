package hub

import (
	"context"
	"errors"
	"time"

	"fortyrace/server/internal/race"
)

const taskTimeout = 30 * time.Second

// startTasks does the outside work that a state asks for. The server that
// wrote the state does it; if that fails or dies, the due index brings it up again.
func (r *room) startTasks(s *race.State, now int64) {
	for _, task := range s.Tasks(now) {
		if !r.markRunning(task, true) {
			continue
		}
		r.hub.spawn(func() {
			ctx, cancel := context.WithTimeout(r.hub.ctx, taskTimeout)
			defer cancel()
			command, err := r.hub.runTask(ctx, s, task)
			if err == nil {
				_, err = r.hub.Do(ctx, r.code, command)
			}
			r.hub.warn("doing a room's task", err, "room", r.code)
			r.markRunning(task, false)
		})
	}
}

// markRunning marks a task as under way or not, and reports whether that changed anything.
func (r *room) markRunning(task race.Task, running bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.runningTasks[task] == running {
		return false
	}
	if r.runningTasks == nil {
		r.runningTasks = map[race.Task]bool{}
	}
	r.runningTasks[task] = running
	return true
}

func (h *Hub) runTask(ctx context.Context, s *race.State, task race.Task) (race.Command, error) {
	switch task.Kind {
	case race.DrawDeal:
		return race.Supply{Order: s.Order(), Deal: h.Deal(ctx, s.Order())}, nil
	case race.PlanMoves:
		bot := s.Member(task.Bot)
		moves, err := h.Plan(ctx, bot.Game(), bot.Bot)
		return race.Plan{Bot: bot.ID, Race: s.Race, Seq: bot.Seq, Moves: moves}, err
	default:
		return race.Post{Race: s.Race}, errors.Join(h.Finish(ctx, s), h.renewKeys(ctx, s))
	}
}
