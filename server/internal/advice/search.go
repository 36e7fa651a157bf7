package advice

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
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
)

// Finding is a search's answer. If Found, Line wins once After moves have been played.
type Finding struct {
	Found bool
	After int
	Line  []engine.Move
	// Moment is a review's, if the game went on from there.
	Moment *protocol.Moment
}

// Win looks for a win from a position, face-down cards and all. It always
// finds that of a proven deal.
func (a *Advisor) Win(ctx context.Context, pos engine.Position) (Finding, error) {
	return a.search(ctx, fmt.Sprintf("%v %v %v", pos.Rules(), pos.Board(), pos.Stock()), func(s searcher) (Finding, error) {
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
// It gives CauseSlip with that player's win, CauseLuck without one, and no cause if it was cut short.
type playFunc func(pos engine.Position, seen int) ([]engine.Move, protocol.Cause)

func playerWith(ctx context.Context, pause func()) playFunc {
	return func(pos engine.Position, seen int) (line []engine.Move, _ protocol.Cause) {
		for !pos.Won() {
			seen = max(seen, pos.Drawn())
			plan := solver.PlanWithPause(ctx, pos, seen, solver.Hard, pause)
			if ctx.Err() != nil {
				return nil, ""
			} else if len(plan) == 0 {
				return nil, protocol.CauseLuck
			}
			for _, move := range plan {
				_ = pos.Play(move) // The solver has replayed it.
			}
			line = append(line, plan...)
			pause()
		}
		return line, protocol.CauseSlip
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

// search answers from the cache, or else runs find when the caller's turn comes. A finding that was
// cut short by the time limit is returned but not cached.
func (a *Advisor) search(ctx context.Context, question string, find func(searcher) (Finding, error)) (Finding, error) {
	key := sha256.Sum256([]byte(question))
	f, cached := a.cache.get(key)
	if cached {
		return f, nil
	}
	err := a.run(ctx, a.searches, func(core *fair.Core) (err error) {
		if f, cached = a.cache.get(key); cached {
			return nil
		}
		limited, cancel := context.WithCancel(ctx)
		defer cancel()
		pause := func() {
			if !core.Pause() || core.Worked() > searchTimeout {
				cancel()
			}
		}
		f, err = find(searcher{solverWith(limited, pause), playerWith(limited, pause)})
		if err == nil && limited.Err() == nil {
			a.cache.put(key, f)
		}
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fair.ErrBusy
	}
	return f, err
}

const generationSize = 1024

// findingCache keeps the latest findings in two generations. When recent is full, it replaces older.
type findingCache struct {
	mu            sync.Mutex
	recent, older map[[sha256.Size]byte]Finding
}

func (c *findingCache) get(key [sha256.Size]byte) (f Finding, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f, ok = c.recent[key]; !ok {
		f, ok = c.older[key]
	}
	return f, ok
}

func (c *findingCache) put(key [sha256.Size]byte, f Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || len(c.recent) == generationSize {
		c.older, c.recent = c.recent, map[[sha256.Size]byte]Finding{}
	}
	c.recent[key] = f
}
