package poll

import "time"

// Waking threads, and a round trip to the store, cost far more than one more
// message in a batch. A busy server therefore leaves a gap between its looks at
// the sockets; a quiet one never waits.
const (
	gap        = 2 * time.Millisecond
	loadWindow = 100 * time.Millisecond
	// busyArrivals in a window make batches large enough to be worth the wait.
	busyArrivals = 100
)

// pacer tells a busy server from a quiet one.
type pacer struct {
	windowStart time.Time
	arrivals    int
	last        int32
	busy        bool
}

// note counts an arrival, unless it is from the same socket as the last: a lone player has nobody to wait for.
func (p *pacer) note(socket int32) {
	if socket != p.last {
		p.last = socket
		p.arrivals++
	}
}

// judge reports whether the last whole window was a busy one.
func (p *pacer) judge(now time.Time) bool {
	if age := now.Sub(p.windowStart); age >= loadWindow {
		p.busy = time.Duration(p.arrivals)*loadWindow >= busyArrivals*age
		p.windowStart, p.arrivals = now, 0
	}
	return p.busy
}
