package race

import (
	"fortyrace/server/protocol"
)

// deadline is the next thing that time alone does to a room.
type deadline struct {
	at     int64
	take   func(*State, *Member) event
	member *Member
}

// consider keeps the earliest; of two at one time, the first considered.
func (d *deadline) consider(at int64, take func(*State, *Member) event, m *Member) {
	if d.take == nil || at < d.at {
		*d = deadline{at, take, m}
	}
}

func (s *State) deadline() (first deadline) {
	if s.Phase == "" || s.Closed {
		return first
	}
	s.hostDeadline(&first)
	s.nightDeadline(&first)
	s.dismissalDeadline(&first)
	switch {
	case !s.dealtOut():
		s.startDeadlines(&first)
	case s.Phase == protocol.Racing:
		s.raceDeadlines(&first)
	}
	return first
}

// Task is work that a room needs from outside, from a time on. Each is safe to
// repeat, and is answered with the command named beside its kind.
type Task struct {
	Kind TaskKind
	// Bot is whom to plan for.
	Bot string
}

// TaskKind names a Task.
type TaskKind int

// The tasks. SaveRoom stores the Result, if the room still has it, and the room's SavedForm.
const (
	DrawDeal   TaskKind = iota // Supply
	PlanMoves                  // Plan
	SaveRoom                   // Saved
	FindLine                   // Solved
	StoreNight                 // NightStored
)

func (s *State) tasks(visit func(at int64, c Task)) {
	if s.nightUnstored() {
		visit(s.At, Task{Kind: StoreNight})
	}
	switch s.Phase {
	case protocol.Lobby:
		if at := s.dealWantedAt(); at != 0 {
			visit(at, Task{Kind: DrawDeal})
		}
		if at := s.lineWantedAt(); at != 0 {
			visit(at, Task{Kind: FindLine})
		}
	case protocol.Racing:
		for _, m := range s.Members {
			if !m.human() && s.racing(m) && len(m.plan) == 0 {
				visit(m.movedAt, Task{PlanMoves, m.ID})
			}
		}
	case protocol.Finished:
		if !s.Saved() {
			visit(s.At, Task{Kind: SaveRoom})
		}
	}
}

// Tasks returns the work that is due.
func (s *State) Tasks(now int64) (due []Task) {
	s.tasks(func(at int64, c Task) {
		if at <= max(now, s.At) {
			due = append(due, c)
		}
	})
	return due
}

// Due returns the earliest time past after at which the room has a transition
// or a task, or 0. A transition that is overdue always counts.
func (s *State) Due(after int64) int64 {
	due := s.deadline().at
	if at := s.closesAt(); at != 0 && (due == 0 || at < due) {
		due = at
	}
	s.tasks(func(at int64, _ Task) {
		if at > after && (due == 0 || at < due) {
			due = at
		}
	})
	return due
}
