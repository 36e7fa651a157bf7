package hub

import "time"

// A round trip to the store costs far more than an append in it. A busy server
// therefore leaves a gap between batches, to make them larger; a quiet one never waits.
const (
	batchGap   = 2 * time.Millisecond
	loadWindow = 100 * time.Millisecond
	// busyAppends in one window is more than one player's rate limit allows for long.
	busyAppends = 100
)

type pacer struct {
	last, windowStart time.Time
	appends           int
	busy              bool
}

func (p *pacer) wait() {
	if p.busy {
		time.Sleep(batchGap - time.Since(p.last))
	}
}

// note records a batch as it leaves, and returns the time.
func (p *pacer) note(appends int) time.Time {
	p.last = time.Now()
	if age := p.last.Sub(p.windowStart); age >= loadWindow {
		p.busy = time.Duration(p.appends)*loadWindow >= busyAppends*age
		p.windowStart, p.appends = p.last, 0
	}
	p.appends += appends
	return p.last
}
