package deals

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// drawWait is how long a room waits for the search to find a deal. drawTimeout bounds the whole
	// of Draw, calls to the store included.
	drawWait    = 600 * time.Millisecond
	drawTimeout = 800 * time.Millisecond
	// maxWaiting is how many rooms may wait at once. One core wouldn't find deals for more in time.
	maxWaiting = 4
)

// Config is what a Pool is handed.
type Config struct {
	Store   store.Queues
	Search  *Search
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Size is how many deals to keep of each rule set, kind of seed and grade.
	// If it is zero or less, the pool only hands out what other servers have proven.
	Size int
}

// Pool keeps proven deals in the store, where every server can take them. It is safe for concurrent use.
type Pool struct {
	Config
	wake    chan struct{}
	waiting atomic.Int32

	// mu guards the fields below and the contents of every bucket. It is never held during I/O or a search.
	mu sync.Mutex
	// buckets has the named variants first, and then the custom rules. The daily's variants are there from
	// the start, beginning with the default one. Any other rules cost nothing until they are requested.
	buckets []*bucket
	// namedCount is how many of the buckets belong to named variants.
	namedCount int
	// added is closed and replaced whenever this server adds a deal.
	added chan struct{}
}

// NewPool returns a pool, which Fill keeps filled.
func NewPool(config Config) *Pool {
	p := &Pool{Config: config, wake: make(chan struct{}, 1), added: make(chan struct{})}
	for _, v := range engine.DailyVariants() {
		p.buckets = append(p.buckets, &bucket{kind: kind{v.Rules, false}}, &bucket{kind: kind{v.Rules, true}})
	}
	p.namedCount = len(p.buckets)
	return p
}

// Draw returns a deal within a second. If the pool lacks the grade that was ordered, it gives
// the nearest grade. If it has no proven deal at all, it gives an unproven one.
// The moves win the deal. An unproven deal has none, and nor has one that an earlier version stored.
func (p *Pool) Draw(ctx context.Context, order race.Order) (race.Deal, []engine.Move) {
	if !order.Proven {
		return Random(order.Solo), nil
	}
	ctx, cancel := context.WithTimeout(ctx, drawTimeout)
	defer cancel()
	k := kind{order.Rules, order.Solo}
	exact, near := choices(order.Difficulty)
	defer p.request(k, order.Difficulty)

	deal, err := p.popOrWait(ctx, k, order.Difficulty, exact)
	if errors.Is(err, store.ErrNotFound) {
		deal, err = p.pop(ctx, k, near)
	}
	if err != nil {
		return Random(order.Solo), nil
	}
	return deal.Deal, deal.Line
}

// choices returns the grades that match an order and those to fall back on, each with the best first.
func choices(wanted protocol.Difficulty) (exact, near []protocol.Difficulty) {
	all := slices.Clone(grades[:])
	if wanted == "" {
		rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		return all, nil
	}
	if wanted == protocol.Hard {
		slices.Reverse(all)
	}
	return []protocol.Difficulty{wanted}, slices.DeleteFunc(all, func(d protocol.Difficulty) bool { return d == wanted })
}

// popOrWait takes a deal, giving the search a moment to find one if there is none.
func (p *Pool) popOrWait(ctx context.Context, k kind, wanted protocol.Difficulty, from []protocol.Difficulty) (Proof, error) {
	timeout := time.After(drawWait)
	for {
		p.mu.Lock()
		added := p.added
		p.mu.Unlock()
		deal, err := p.pop(ctx, k, from)
		if !errors.Is(err, store.ErrNotFound) || !p.request(k, wanted) || !p.waitForAdd(added, timeout) {
			return deal, err
		}
	}
}

// waitForAdd reports whether a deal was added in time.
func (p *Pool) waitForAdd(added <-chan struct{}, timeout <-chan time.Time) bool {
	defer p.waiting.Add(-1)
	if p.waiting.Add(1) > maxWaiting {
		return false
	}
	select {
	case <-added:
		return true
	case <-timeout:
		return false
	}
}

// pop takes a deal of the first of the grades that has one, or returns store.ErrNotFound.
func (p *Pool) pop(ctx context.Context, k kind, from []protocol.Difficulty) (deal Proof, err error) {
	for _, grade := range from {
		item, err := p.Store.Pop(ctx, k.queue(grade))
		if err == nil {
			err = json.Unmarshal(item, &deal)
		}
		if !errors.Is(err, store.ErrNotFound) {
			return deal, err
		}
	}
	return deal, store.ErrNotFound
}
