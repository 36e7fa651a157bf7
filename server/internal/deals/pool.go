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
	// drawWait is how long a room waits for a deal being sought, and drawTimeout for the store too.
	drawWait    = 600 * time.Millisecond
	drawTimeout = 800 * time.Millisecond
	// maxWaiting rooms wait at once. One core wouldn't find deals for more in time.
	maxWaiting = 4
)

// Config is what a Pool is handed.
type Config struct {
	Store   store.Queues
	Search  *Search
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Size is the deals to keep of each rule set, kind of seed and grade.
	// With none, the pool only hands out what other servers have proven.
	Size int
}

// Pool keeps proven deals in the store, where every server draws on them.
type Pool struct {
	Config
	wake    chan struct{}
	waiting atomic.Int32

	mu sync.Mutex
	// lots has the named variants first, the default one leading, and then custom rules.
	lots  []*lot
	named int
	// added is closed and replaced whenever this server adds a deal.
	added chan struct{}
}

// NewPool returns a pool, which Fill keeps stocked.
func NewPool(config Config) *Pool {
	p := &Pool{Config: config, wake: make(chan struct{}, 1), added: make(chan struct{})}
	for _, v := range engine.Variants() {
		p.lots = append(p.lots, &lot{kind: kind{v.Rules, false}}, &lot{kind: kind{v.Rules, true}})
	}
	p.named = len(p.lots)
	return p
}

// Draw returns a deal within a second. For want of the grade that was ordered
// it gives the nearest, and for want of any proven deal an ordinary one.
func (p *Pool) Draw(ctx context.Context, order race.Order) race.Deal {
	if !order.Proven {
		return Random(order.Solo)
	}
	ctx, cancel := context.WithTimeout(ctx, drawTimeout)
	defer cancel()
	k := kind{order.Rules, order.Solo}
	exact, near := choices(order.Difficulty)
	defer p.ask(k, order.Difficulty)

	deal, err := p.await(ctx, k, order.Difficulty, exact)
	if errors.Is(err, store.ErrNotFound) {
		deal, err = p.take(ctx, k, near)
	}
	if err != nil {
		return Random(order.Solo)
	}
	return deal
}

// choices returns the grades that meet an order, and those that will do, each in the order to try.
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

// await takes a deal, giving the search a moment to find one if there is none.
func (p *Pool) await(ctx context.Context, k kind, wanted protocol.Difficulty, from []protocol.Difficulty) (race.Deal, error) {
	timeout := time.After(drawWait)
	for {
		p.mu.Lock()
		added := p.added
		p.mu.Unlock()
		deal, err := p.take(ctx, k, from)
		if !errors.Is(err, store.ErrNotFound) || !p.ask(k, wanted) || !p.wait(added, timeout) {
			return deal, err
		}
	}
}

// wait reports whether a deal was added in time.
func (p *Pool) wait(added <-chan struct{}, timeout <-chan time.Time) bool {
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

func (p *Pool) take(ctx context.Context, k kind, from []protocol.Difficulty) (deal race.Deal, err error) {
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
