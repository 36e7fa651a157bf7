package poll

import "time"

// Waking threads, and a round trip to the store, cost far more than one more
// message in a batch. A busy server therefore polls its sockets only once in
// each pollInterval, while a quiet one reads each message as it arrives.
const (
	pollInterval = 2 * time.Millisecond
	loadWindow   = 100 * time.Millisecond
	// busyArrivals in one loadWindow make batches large enough to be worth the wait.
	busyArrivals = 100
)

// loadMeter tells a busy server from a quiet one.
type loadMeter struct {
	windowStart time.Time
	arrivals    int
	lastFD      int32
	busy        bool
}

// record counts an arrival, unless it is on the same socket as the last one:
// a lone player, however fast, gains nothing from waiting for a batch.
func (m *loadMeter) record(fd int32) {
	if fd != m.lastFD {
		m.lastFD = fd
		m.arrivals++
	}
}

// isBusy reports whether the last complete window was busy, and starts a new window if one is due.
func (m *loadMeter) isBusy(now time.Time) bool {
	if age := now.Sub(m.windowStart); age >= loadWindow {
		m.busy = time.Duration(m.arrivals)*loadWindow >= busyArrivals*age
		m.windowStart, m.arrivals = now, 0
	}
	return m.busy
}
