package advice

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
)

// A search is bounded by the positions that it judges, so that its answer is the
// same on any machine. The time limit is for one that is overloaded.
const (
	winEffort   = 2_000_000
	probeEffort = 400_000
	searchTime  = 10 * time.Second
	searchMB    = 64
)

// Finding is a search's answer. If Found, Line wins once After moves have been played.
type Finding struct {
	Found bool
	After int
	Line  []engine.Move
}

// Win looks for a win from a position, face-down cards and all. It always
// finds that of a proven deal.
func (a *Advisor) Win(ctx context.Context, pos engine.Position) (Finding, error) {
	return a.search(ctx, fmt.Sprintf("%v %v %v", pos.Rules(), pos.Board(), pos.Stock()), func(ctx context.Context) Finding {
		line, found := solve(ctx, pos, winEffort)
		return Finding{Found: found, Line: line}
	})
}

// solve begins as the proof of a deal did.
func solve(ctx context.Context, pos engine.Position, effort int64) ([]engine.Move, bool) {
	if pos.Won() {
		return nil, true
	}
	if line, found := solver.Prove(ctx, pos, nil); found {
		return line, true
	}
	return solver.Solve(ctx, pos, solver.Options{Threads: 1, MemoryMB: searchMB, Effort: effort})
}

// search answers a question from memory, or else in its turn.
func (a *Advisor) search(ctx context.Context, question string, find func(context.Context) Finding) (Finding, error) {
	key := sha256.Sum256([]byte(question))
	if f, ok := a.findings.get(key); ok {
		return f, nil
	}
	if err := a.searches.enter(ctx); err != nil {
		return Finding{}, err
	}
	defer a.searches.leave()
	if f, ok := a.findings.get(key); ok {
		return f, nil
	}
	limited, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	f := find(limited)
	if limited.Err() == nil {
		a.findings.put(key, f)
	}
	return f, ctx.Err()
}

const findingsPerAge = 1024

// findings are the latest answers: when recent is full, it replaces older.
type findings struct {
	mu            sync.Mutex
	recent, older map[[sha256.Size]byte]Finding
}

func (c *findings) get(key [sha256.Size]byte) (f Finding, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f, ok = c.recent[key]; !ok {
		f, ok = c.older[key]
	}
	return f, ok
}

func (c *findings) put(key [sha256.Size]byte, f Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || len(c.recent) == findingsPerAge {
		c.older, c.recent = c.recent, map[[sha256.Size]byte]Finding{}
	}
	c.recent[key] = f
}
