// Package solver finds winning lines, and plays without peeking.
//
// [Solve] and [Prove] look at the face-down cards, so their lines are not for a player who is still
// racing. [Plan] uses only what a player has seen. Every line has been replayed through the engine.
// Finding no win never shows that there is none.
package solver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"fortyrace/engine"
)

// DefaultMemoryMB is the memory that [Solve] may use unless told otherwise.
const DefaultMemoryMB = 512

// firstWidth is the width of the first attempt; it doubles with every second one, since other
// weights find more wins than more width does.
const firstWidth = 16

// Options bound a search. The zero value uses every core and [DefaultMemoryMB] until the context ends.
type Options struct {
	Threads  int
	MemoryMB int // for all threads together; a search takes only what its length calls for
	// Effort is the most positions to evaluate, or 0 for no limit: a core evaluates most of a million a
	// second. With one thread, the same effort always gives the same result.
	Effort int64
	// Progress, if set, is called after each attempt that failed, by one thread at a time.
	Progress func(Progress)
	// Pause, if set, is called by each thread every few milliseconds of work. It may sleep.
	Pause func()
}

// Progress is how far a search has come.
type Progress struct {
	Effort int64 // positions evaluated
	Home   int   // the most cards home in any line so far
}

// Solve looks for a win from any position, in ever wider attempts. It gives up when ctx ends, when
// the effort is spent, or when it has tried all the moves it knows.
func Solve(ctx context.Context, pos engine.Position, opts Options) (line []engine.Move, ok bool) {
	if opts.Threads <= 0 {
		opts.Threads = runtime.GOMAXPROCS(0)
	}
	if opts.MemoryMB <= 0 {
		opts.MemoryMB = DefaultMemoryMB
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := sharedSearch{problem: newProblem(&pos, pos.StockLen()), start: pos, opts: opts}
	thread := func() {
		defer cancel()
		s.run(ctx)
	}
	var others sync.WaitGroup
	for range opts.Threads - 1 {
		others.Go(thread)
	}
	thread() // With one thread, a panic is thus the caller's to recover from.
	others.Wait()
	return s.line, s.won
}

// sharedSearch is what the threads of one Solve share.
type sharedSearch struct {
	problem  *problem
	start    engine.Position
	opts     Options
	attempts atomic.Uint64
	effort   atomic.Int64

	mu   sync.Mutex
	home int
	line []engine.Move
	won  bool
}

func (s *sharedSearch) run(ctx context.Context) {
	p := s.problem
	b := newBeam(ctx, p, s.opts.Pause)
	allowed := b.proceed
	b.proceed = func(work int) bool {
		spent := s.effort.Add(int64(work))
		return allowed(work) && (s.opts.Effort <= 0 || spent < s.opts.Effort)
	}
	// The narrower attempts together take no more than the widest, which so gets half the memory.
	widest := p.widest(min(s.opts.MemoryMB<<10/s.opts.Threads, 2<<20) << 9)
	for ctx.Err() == nil {
		attempt, style := s.attempts.Add(1)-1, p.style()
		if attempt > 0 {
			style = style.varied(attempt)
		}
		width := firstWidth << min(attempt/2, 20)
		if width > widest/2 {
			width = widest
		}
		found := b.search(style, width, p.turnsLeft(&p.root))
		if b.stopped || s.report(found) || found.exhaustive {
			return
		}
	}
}

// report takes in an attempt's outcome, and says whether the game is won.
func (s *sharedSearch) report(found outcome) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found.won && !s.won {
		s.line, s.won = s.problem.winningLine(s.start, found)
	}
	if s.home = max(s.home, found.home); !s.won && s.opts.Progress != nil {
		s.opts.Progress(Progress{s.effort.Load(), s.home})
	}
	return s.won
}

func (p *problem) winningLine(start engine.Position, found outcome) ([]engine.Move, bool) {
	if line, end, ok := p.line(start, found.steps); ok && end.Won() {
		return line, true
	}
	return nil, false
}

// Prove makes a brief attempt on a deal, for a caller who would as soon try another: it aims at the
// most wins for the time spent. It uses one thread and a few megabytes. pause is as in [Options].
func Prove(ctx context.Context, pos engine.Position, pause func()) (line []engine.Move, ok bool) {
	p := newProblem(&pos, pos.StockLen())
	b := newBeam(ctx, p, pause)
	for _, try := range proveAttempts {
		if !b.proceed(0) {
			break
		}
		found := b.search(p.proofStyle(), try.width, p.turnsLeft(&p.root))
		if found.won {
			return p.winningLine(pos, found)
		}
		if found.exhaustive || 100*found.home < try.promising*p.rules.Cards() {
			break
		}
	}
	return nil, false
}

// proveAttempts are the widths that Prove tries, each with the percentage of cards that it must bring
// home to earn the next. Most deals are dropped after a millisecond.
var proveAttempts = []struct{ width, promising int }{{6, 38}, {40, 42}, {200, 100}}
