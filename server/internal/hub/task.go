package hub

import (
	"context"
	"errors"
	"slices"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
)

const taskTimeout = 30 * time.Second

// claimTasksLocked returns the outside work that the room's state asks for and that isn't under way, for startTasks.
// The server that wrote the state does it; if that fails or dies, the due index brings it up again.
func (r *room) claimTasksLocked(now int64) (claimed []race.Task) {
	for _, task := range r.stored.state.Tasks(now) {
		if !slices.Contains(r.runningTasks, task) {
			r.runningTasks, claimed = append(r.runningTasks, task), append(claimed, task)
		}
	}
	return claimed
}

func (r *room) startTasks(s *race.State, tasks []race.Task) {
	h := r.hub
	for _, task := range tasks {
		h.spawn(func() {
			r.guard("doing a room's task", func() { r.doTask(s, task) })
		})
	}
}

func (r *room) doTask(s *race.State, task race.Task) {
	h := r.hub
	ctx, cancel := context.WithTimeout(fair.For(h.ctx, r.payer(s, task)), taskTimeout)
	defer cancel()
	command, err := h.runTask(ctx, s, task)
	if err == nil && task.Kind == race.SaveRoom {
		_, err = r.screen(ctx, s)
	}
	if err == nil {
		// A room loaded afresh may have another history, in which this work was never done.
		_, err = r.await(ctx, request{command: command, background: true})
	}
	h.warn("doing a room's task", err, "room", r.code)
	r.startTasks(r.endTask(task, err == nil))
	h.evictIfIdle(r)
}

// payer returns whom a task is charged to. The solver's work is charged to the host, or failing that to another of the
// players here. All rooms' other tasks are one caller, as are the bots of empty rooms, and within it the owners take turns.
func (r *room) payer(s *race.State, task race.Task) fair.Caller {
	payer := fair.Caller{Address: "tasks", Guest: s.Owner}
	if task.Kind == race.FindLine {
		payer.Address = "searches"
	} else if task.Kind != race.PlanMoves {
		return payer
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range r.players {
		if payer = p.caller; p.person.ID == s.Host {
			break
		}
	}
	return payer
}

// endTask claims the task again at once if it succeeded, and the room changed meanwhile so as to need it again.
func (r *room) endTask(task race.Task, succeeded bool) (s *race.State, again []race.Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runningTasks = slices.DeleteFunc(r.runningTasks, func(running race.Task) bool { return running == task })
	if succeeded && r.wroteLast && r.dropped == nil {
		again = r.claimTasksLocked(r.hub.Clock.Now())
	}
	return r.stored.state, again
}

func (h *Hub) runTask(ctx context.Context, s *race.State, task race.Task) (race.Command, error) {
	switch task.Kind {
	case race.DrawDeal:
		return h.drawDeal(ctx, s), nil
	case race.FindLine:
		return h.findLine(ctx, s)
	case race.StoreNight:
		// Its time may have been put off, and its watch code must last until then.
		return race.NightStored{Race: s.Race, Version: s.Version}, errors.Join(h.StoreNight(ctx, s), h.Register(ctx, s))
	case race.PlanMoves:
		bot := s.Member(task.Bot)
		moves, err := h.Plan(ctx, bot.Game(), bot.Bot)
		return race.Plan{Bot: bot.ID, Race: s.Race, Seq: bot.Seq, Moves: moves}, err
	default:
		return race.Saved{Race: s.Race, Version: s.Version}, h.save(ctx, s)
	}
}
