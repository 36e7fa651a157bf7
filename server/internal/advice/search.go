package advice

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/fair"
	"fortyrace/server/protocol"
)

// A search is bounded by the positions that it evaluates, so that its answer is the
// same on any machine. The limit on its time on a core is for a machine that is slow or overloaded.
const (
	winEffort     = 2_000_000
	probeEffort   = 400_000
	searchTimeout = 10 * time.Second
	searchMB      = 64
	// answerTime is what a search leaves of its request's time, which on a shared core can end first.
	answerTime = time.Second
)

// Finding is a search's answer. If Found, Line wins once After moves have been played.
type Finding struct {
	Found bool
	After int
	Line  []engine.Move
	// Moment is a review's, if the game went on from there.
	Moment *protocol.Moment
	// Unfinished says that time ran out, so that a later win, or any, may have been missed.
	Unfinished bool
}

// Win looks for a win from a position, face-down cards and all. It always
// finds that of a proven deal.
func (a *Advisor) Win(ctx context.Context, pos engine.Position) (Finding, error) {
	return a.search(ctx, textOf(pos), func(s searcher) (Finding, error) {
		line, found := s.solve(pos, winEffort)
		return Finding{Found: found, Line: line}, nil
	})
}

// searcher is what a search can do with its time on a core.
type searcher struct {
	solve   solveFunc
	playOut playFunc
}

// playFunc lets the strongest player that doesn't peek finish a game, in which so many cards of the stock were seen.
type playFunc func(pos engine.Position, seen int) (line []engine.Move, won bool)

func playerWith(ctx context.Context, pause func()) playFunc {
	return func(pos engine.Position, seen int) (line []engine.Move, won bool) {
		for !pos.Won() {
			seen = max(seen, pos.Drawn())
			plan := solver.PlanWithPause(ctx, pos, seen, solver.Hard, pause)
			if len(plan) == 0 {
				return nil, false
			}
			for _, move := range plan {
				_ = pos.Play(move) // The solver has replayed it.
			}
			line = append(line, plan...)
			pause()
		}
		return line, true
	}
}

// solveFunc looks for a win among so many positions.
type solveFunc func(pos engine.Position, effort int64) (line []engine.Move, found bool)

// solverWith tries Prove first, since that is what found the win of every proven deal.
func solverWith(ctx context.Context, pause func()) solveFunc {
	return func(pos engine.Position, effort int64) ([]engine.Move, bool) {
		if pos.Won() {
			return nil, true
		}
		if line, found := solver.Prove(ctx, pos, pause); found {
			return line, true
		}
		return solver.Solve(ctx, pos, solver.Options{Threads: 1, MemoryMB: searchMB, Effort: effort, Pause: pause})
	}
}

// remembering keeps each step that ran to its end. So a review that ran out of time goes on from there when
// it is asked for again, and comes to the answer that it would have given in one go.
func (s searcher) remembering(ctx context.Context, steps *findingCache) searcher {
	step := func(question string, take func() Finding) Finding {
		f, known := steps.get(question)
		if known {
			return f
		}
		if f = take(); ctx.Err() == nil {
			steps.put(question, f)
		}
		return f
	}
	return searcher{
		solve: func(pos engine.Position, effort int64) ([]engine.Move, bool) {
			f := step(fmt.Sprint("solve ", effort, textOf(pos)), func() Finding {
				line, found := s.solve(pos, effort)
				return Finding{Found: found, Line: line}
			})
			return f.Line, f.Found
		},
		playOut: func(pos engine.Position, seen int) ([]engine.Move, bool) {
			f := step(fmt.Sprint("play ", seen, textOf(pos)), func() Finding {
				line, won := s.playOut(pos, seen)
				return Finding{Found: won, Line: line}
			})
			return f.Line, f.Found
		},
	}
}

func textOf(pos engine.Position) string {
	return fmt.Sprintf(" %v %v %v", pos.Rules(), pos.Board(), pos.Stock())
}

// search answers from the cache, or else runs find when the caller's turn comes. A finding that was
// cut short by a time limit is marked Unfinished, blames no move, and is not cached.
func (a *Advisor) search(ctx context.Context, question string, find func(searcher) (Finding, error)) (Finding, error) {
	f, cached := a.findings.get(question)
	if cached {
		return f, nil
	}
	err := a.run(ctx, a.searches, func(core *fair.Core) (err error) {
		if f, cached = a.findings.get(question); cached {
			return nil
		}
		limited, cancel := context.WithCancel(ctx)
		defer cancel()
		deadline, bounded := ctx.Deadline()
		pause := func() {
			if !core.Pause() || core.Worked() > searchTimeout || bounded && time.Until(deadline) < answerTime {
				cancel()
			}
		}
		f, err = find(searcher{solverWith(limited, pause), playerWith(limited, pause)}.remembering(limited, &a.steps))
		if limited.Err() != nil {
			f.Unfinished, f.Moment = true, nil
		} else if err == nil {
			a.findings.put(question, f)
		}
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fair.ErrBusy
	}
	return f, err
}
