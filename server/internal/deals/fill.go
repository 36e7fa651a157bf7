package deals

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	// maxCustom is how many lots of custom rules are kept stocked: those last asked for.
	maxCustom = 16
	// A lot expires once nothing has been added for this long.
	keepNamed  = 30 * 24 * time.Hour
	keepCustom = 24 * time.Hour
	// recount is how often to look for what other servers have taken.
	recount    = time.Minute
	storeRetry = 5 * time.Second
)

// ask notes a demand, and reports whether the search will try to meet it.
func (p *Pool) ask(k kind, wanted protocol.Difficulty) bool {
	if p.Size <= 0 {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.lot(k)
	l.wanted, l.askedAt = wanted, time.Now()
	if time.Since(l.triedAt) > retryAfter {
		l.fruitless = 0
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
	return !l.givenUp()
}

// lot finds a lot or makes one, in place of the custom one that was asked for longest ago.
func (p *Pool) lot(k kind) *lot {
	if i := slices.IndexFunc(p.lots, func(l *lot) bool { return l.kind == k }); i >= 0 {
		return p.lots[i]
	}
	if custom := p.lots[p.named:]; len(custom) == maxCustom {
		slices.SortFunc(custom, func(a, b *lot) int { return b.askedAt.Compare(a.askedAt) })
		p.lots = p.lots[:len(p.lots)-1]
	}
	l := &lot{kind: k}
	p.lots = append(p.lots, l)
	return l
}

// Fill keeps the pool stocked until ctx ends, and is idle while it is full.
func (p *Pool) Fill(ctx context.Context) {
	for p.Size > 0 && ctx.Err() == nil {
		worked, err := p.work(ctx)
		if worked && err == nil {
			continue
		}
		wake, rest := p.wake, recount
		if err != nil && ctx.Err() == nil {
			p.Log.Warn("filling the pool of deals", "error", err)
			wake, rest = nil, storeRetry
		}
		select {
		case <-wake:
		case <-time.After(rest):
		case <-ctx.Done():
		}
	}
}

// work tries one deal for the lot that needs it most, and reports false if none does.
func (p *Pool) work(ctx context.Context) (bool, error) {
	for _, l := range p.uncounted() {
		if err := p.count(ctx, l); err != nil {
			return false, err
		}
	}
	l := p.neediest()
	if l == nil {
		return false, nil
	}
	proof, worked := p.Search.Try(ctx, l.rules, l.solo)
	p.mu.Lock()
	l.fruitless, l.triedAt = l.fruitless+worked, time.Now()
	p.mu.Unlock()
	if proof == nil {
		return true, nil
	}
	return true, p.add(ctx, l, proof.Deal)
}

func (p *Pool) uncounted() []*lot {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lots = slices.DeleteFunc(p.lots, func(l *lot) bool {
		return engine.VariantOf(l.rules).ID == engine.Custom && time.Since(l.askedAt) > keepCustom
	})
	return slices.DeleteFunc(slices.Clone(p.lots), func(l *lot) bool {
		return l.countedAt.After(l.askedAt) && time.Since(l.countedAt) < recount
	})
}

func (p *Pool) neediest() (first *lot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.lots {
		if l.short(p.Size) && (first == nil || l.before(first)) {
			first = l
		}
	}
	return first
}

func (p *Pool) count(ctx context.Context, l *lot) (err error) {
	var held [len(grades)]int
	began := time.Now()
	for i, grade := range grades {
		if held[i], err = p.Store.Length(ctx, l.queue(grade)); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	before := l.total()
	if l.held, l.countedAt = held, began; l.total() < before {
		l.fruitless = 0
	}
	variant, total := engine.VariantOf(l.rules).ID, 0
	for _, other := range p.lots {
		if engine.VariantOf(other.rules).ID == variant {
			total += other.total()
		}
	}
	p.Metrics.DealPool.WithLabelValues(variant).Set(float64(total))
	return nil
}

// add stores a deal, unless there are enough of its grade by now.
func (p *Pool) add(ctx context.Context, l *lot, deal race.Deal) error {
	if err := p.count(ctx, l); err != nil {
		return err
	}
	p.mu.Lock()
	wanted := l.wants(deal.Difficulty, p.Size)
	p.mu.Unlock()
	if !wanted {
		return nil
	}
	keep := keepNamed
	if engine.VariantOf(l.rules).ID == engine.Custom {
		keep = keepCustom
	}
	item, _ := json.Marshal(deal) // A Deal always can be.
	if err := p.Store.Push(ctx, l.queue(deal.Difficulty), item, keep); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	l.fruitless, l.countedAt = 0, time.Time{}
	close(p.added)
	p.added = make(chan struct{})
	return nil
}
