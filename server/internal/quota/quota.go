// Package quota bounds what connections hold while the server waits for their peers.
// It makes room for a newcomer by evicting those that have kept it waiting longest.
package quota

import (
	"container/list"
	"sync"
)

// Quota allows each key the same total. It is safe for concurrent use, and so are its Claims.
type Quota struct {
	limit int

	mu     sync.Mutex
	shares map[string]*share
}

// share is one key's part of a Quota. It exists while the key has claims.
type share struct {
	key          string
	used, claims int
	// waiting has the claims that may be evicted, the longest waiting first.
	waiting list.List
}

// New returns a Quota whose limit is in the unit of its claims' sizes.
func New(limit int) *Quota { return &Quota{limit: limit, shares: map[string]*share{}} }

// Claim is what one connection holds. Once it has been released or evicted, its methods do nothing.
type Claim struct {
	quota *Quota
	evict func()

	// The quota's lock guards these. The share is nil once the claim has ended, and place is nil while it is protected.
	share *share
	size  int
	place *list.Element
}

// Claim adds an empty claim at the back of a key's line. Evict is called at most once, by
// whichever goroutine needs the room. It should close the connection, and must not wait.
func (q *Quota) Claim(key string, evict func()) *Claim {
	c := &Claim{quota: q, evict: evict}
	q.mu.Lock()
	defer q.mu.Unlock()
	c.joinLocked(key)
	return c
}

func (c *Claim) joinLocked(key string) {
	if c.share = c.quota.shares[key]; c.share == nil {
		c.share = &share{key: key}
		c.quota.shares[key] = c.share
	}
	c.share.claims++
	c.share.used += c.size
	c.place = c.share.waiting.PushBack(c)
}

func (c *Claim) leaveLocked() {
	c.protectLocked()
	c.share.used -= c.size
	if c.share.claims--; c.share.claims == 0 {
		delete(c.quota.shares, c.share.key)
	}
	c.share = nil
}

func (c *Claim) protectLocked() {
	if c.place != nil {
		c.share.waiting.Remove(c.place)
		c.place = nil
	}
}

// Resize changes how much is claimed. The claim keeps its place, so it may be the one that is evicted.
func (c *Claim) Resize(size int) {
	c.change(func() {
		c.share.used += size - c.size
		c.size = size
	})
}

// Renew puts the claim at the back of the line, as its peer has made progress.
func (c *Claim) Renew() {
	c.change(func() {
		c.protectLocked()
		c.place = c.share.waiting.PushBack(c)
	})
}

// Move puts the claim at the back of another key's line.
func (c *Claim) Move(key string) {
	c.change(func() {
		c.leaveLocked()
		c.joinLocked(key)
	})
}

// Protect keeps the claim from eviction until Renew or Move, as it is the peer that is waiting.
func (c *Claim) Protect() { c.change(c.protectLocked) }

// Release ends the claim.
func (c *Claim) Release() { c.change(c.leaveLocked) }

// change applies a change under the lock, and then evicts claims until the rest fit.
func (c *Claim) change(apply func()) {
	var evicted []*Claim
	c.quota.mu.Lock()
	if c.share != nil {
		apply()
	}
	for s := c.share; s != nil && s.used > c.quota.limit && s.waiting.Len() > 0; {
		oldest := s.waiting.Front().Value.(*Claim)
		oldest.leaveLocked()
		evicted = append(evicted, oldest)
	}
	c.quota.mu.Unlock()
	for _, oldest := range evicted {
		oldest.evict()
	}
}
