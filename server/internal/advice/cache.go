package advice

import (
	"crypto/sha256"
	"sync"
)

const generationSize = 1024

// findingCache keeps the latest findings in two generations. When recent is full, it replaces older.
type findingCache struct {
	mu            sync.Mutex
	recent, older map[[sha256.Size]byte]Finding
}

func (c *findingCache) get(question string) (f Finding, ok bool) {
	key := sha256.Sum256([]byte(question))
	c.mu.Lock()
	defer c.mu.Unlock()
	if f, ok = c.recent[key]; !ok {
		f, ok = c.older[key]
	}
	return f, ok
}

func (c *findingCache) put(question string, f Finding) {
	key := sha256.Sum256([]byte(question))
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || len(c.recent) == generationSize {
		c.older, c.recent = c.recent, map[[sha256.Size]byte]Finding{}
	}
	c.recent[key] = f
}
