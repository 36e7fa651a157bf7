//go:build unix

package chaos

import (
	"slices"
	"sync"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// A span is the time between a client's asking and its hearing the answer.
type span struct{ from, to time.Time }

func since(from time.Time) span { return span{from, time.Now()} }

func (a span) overlaps(b span) bool { return !a.from.After(b.to) && !b.from.After(a.to) }

// game is what the clients of one race did and heard.
type game struct {
	code    string
	daily   bool
	viewers []*viewer
	// setUp runs from the first request until the last viewer has heard of the deal.
	setUp span
	// vanished is why the game was given up: its room, guests or deal were gone.
	vanished error
}

// viewer is a player's or a spectator's history.
type viewer struct {
	guest protocol.Guest
	// sent has every move message that was ever sent, by seq.
	sent   [][]string
	claims []claim
	// final is the finished room, unless the viewer walked away.
	final *protocol.Room
	// doubted are the finishes that it saw during a failover, which may have been dropped.
	doubted []protocol.Room
	// complaints are what was wrong with a single frame.
	complaints []string
}

// A claim is a server's word that the store has a player's first seq messages.
type claim struct {
	span
	seq int
	// A welcome says that the store has no more than that, too.
	welcome bool
	drawn   []engine.Card
}

// ackCounter counts the acks of messages that were sent since its last reset.
type ackCounter struct {
	mu    sync.Mutex
	since time.Time
	count int
}

func (c *ackCounter) reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.since, c.count = time.Now(), 0
}

func (c *ackCounter) add(sent time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if sent.After(c.since) {
		c.count++
	}
}

func (c *ackCounter) load() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.count
}

// failovers are when Redis was made to drop writes that it had acknowledged.
type failovers struct {
	mu   sync.Mutex
	list []failover
}

type failover struct {
	// lossy runs from the cut of replication to the master's death.
	lossy span
	// settled is when every server has had time to notice.
	settled time.Time
}

func (f *failovers) begin() {
	f.mu.Lock()
	defer f.mu.Unlock()
	never := time.Now().Add(time.Hour)
	f.list = append(f.list, failover{span{time.Now(), never}, never})
}

func (f *failovers) change(edit func(*failover)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	edit(&f.list[len(f.list)-1])
}

// settled is when the last failover was, or will have been, noticed by every server.
func (f *failovers) settled() (at time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.list) > 0 {
		at = f.list[len(f.list)-1].settled
	}
	return at
}

// mayDrop says whether a write made within s may have been dropped.
func (f *failovers) mayDrop(s span) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.list, func(o failover) bool { return o.lossy.overlaps(s) })
}

// mayDropAll says whether one failover may have dropped both what was written within from, and at end.
func (f *failovers) mayDropAll(from span, end time.Time) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.list, func(o failover) bool { return o.lossy.overlaps(from) && o.lossy.overlaps(span{end, end}) })
}

// mayMislead says whether what a server showed within s may rest on dropped writes.
func (f *failovers) mayMislead(s span) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.list, func(o failover) bool { return span{o.lossy.from, o.settled}.overlaps(s) })
}
