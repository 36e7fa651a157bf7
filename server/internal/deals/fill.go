package deals

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const (
	// maxCustom is how many buckets of custom rules are kept filled. The most recently requested stay.
	maxCustom = 16
	// A queue of deals expires from the store once nothing has been added for this long.
	namedTTL  = 30 * 24 * time.Hour
	customTTL = 24 * time.Hour
	// recountInterval is how often to count the stored deals, since other servers take them too.
	recountInterval = time.Minute
	storeRetryDelay = 5 * time.Second
)

// request records that a room wants a deal and wakes Fill. It reports whether Fill will search for one.
func (p *Pool) request(k kind, wanted protocol.Difficulty) bool {
	if p.Size <= 0 {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	b := p.bucketLocked(k)
	b.wanted, b.requestedAt = wanted, time.Now()
	if time.Since(b.triedAt) > retryAfter {
		b.failedWork = 0
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
	return !b.givenUp()
}

// bucketLocked finds or makes the bucket of a kind. Once there are maxCustom custom buckets, a new
// one replaces the one that was requested longest ago.
func (p *Pool) bucketLocked(k kind) *bucket {
	if i := slices.IndexFunc(p.buckets, func(b *bucket) bool { return b.kind == k }); i >= 0 {
		return p.buckets[i]
	}
	b := &bucket{kind: k}
	if engine.VariantOf(k.rules).ID != engine.Custom {
		p.buckets = slices.Insert(p.buckets, p.namedCount, b)
		p.namedCount++
		return b
	}
	if custom := p.buckets[p.namedCount:]; len(custom) == maxCustom {
		slices.SortFunc(custom, func(x, y *bucket) int { return y.requestedAt.Compare(x.requestedAt) })
		p.buckets = p.buckets[:len(p.buckets)-1]
	}
	p.buckets = append(p.buckets, b)
	return b
}

// Fill keeps the pool filled until ctx ends, and is idle while it is full.
func (p *Pool) Fill(ctx context.Context) {
	for p.Size > 0 && ctx.Err() == nil {
		worked, err := p.fillStep(ctx)
		if worked && err == nil {
			continue
		}
		wake, delay := p.wake, recountInterval
		if err != nil && ctx.Err() == nil {
			p.Log.Warn("filling the pool of deals", "error", err)
			wake, delay = nil, storeRetryDelay
		}
		select {
		case <-wake:
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
}

// fillStep tries one deal for the bucket that needs it most, and reports false if none does.
func (p *Pool) fillStep(ctx context.Context) (bool, error) {
	for _, b := range p.staleBuckets() {
		if err := p.count(ctx, b); err != nil {
			return false, err
		}
	}
	b := p.nextToFill()
	if b == nil {
		return false, nil
	}
	proof, worked := p.Search.Try(ctx, b.rules, b.solo)
	p.mu.Lock()
	b.failedWork, b.triedAt = b.failedWork+worked, time.Now()
	p.mu.Unlock()
	if proof == nil {
		return true, nil
	}
	return true, p.add(ctx, b, proof)
}

// staleBuckets returns the buckets whose counts are out of date, and drops the expired custom ones.
func (p *Pool) staleBuckets() []*bucket {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.buckets = slices.DeleteFunc(p.buckets, func(b *bucket) bool {
		return engine.VariantOf(b.rules).ID == engine.Custom && time.Since(b.requestedAt) > customTTL
	})
	return slices.DeleteFunc(slices.Clone(p.buckets), func(b *bucket) bool {
		return b.countedAt.After(b.requestedAt) && time.Since(b.countedAt) < recountInterval
	})
}

// nextToFill returns the bucket to search for next, or nil if none needs deals.
func (p *Pool) nextToFill() (first *bucket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.buckets {
		if b.needsDeals(p.Size) && (first == nil || b.outranks(first)) {
			first = b
		}
	}
	return first
}

// count reads from the store how many deals a bucket has, and updates the metric.
func (p *Pool) count(ctx context.Context, b *bucket) (err error) {
	var counts [len(grades)]int
	began := time.Now()
	for i, grade := range grades {
		if counts[i], err = p.Store.Length(ctx, b.queue(grade)); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	before := b.total()
	if b.counts, b.countedAt = counts, began; b.total() < before {
		b.failedWork = 0
	}
	variant, total := engine.VariantOf(b.rules).ID, 0
	for _, other := range p.buckets {
		if engine.VariantOf(other.rules).ID == variant {
			total += other.total()
		}
	}
	p.Metrics.DealPool.WithLabelValues(variant).Set(float64(total))
	return nil
}

// add stores a deal with its line, unless there are enough of its grade by now.
func (p *Pool) add(ctx context.Context, b *bucket, deal *Proof) error {
	if err := p.count(ctx, b); err != nil {
		return err
	}
	p.mu.Lock()
	wanted := b.hasRoom(deal.Difficulty, p.Size)
	p.mu.Unlock()
	if !wanted {
		return nil
	}
	ttl := namedTTL
	if engine.VariantOf(b.rules).ID == engine.Custom {
		ttl = customTTL
	}
	item, _ := json.Marshal(deal) // A Proof always encodes.
	if err := p.Store.Push(ctx, b.queue(deal.Difficulty), item, ttl); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	b.failedWork, b.countedAt = 0, time.Time{}
	close(p.added)
	p.added = make(chan struct{})
	return nil
}
