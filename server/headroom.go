package server

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Nearly all of a busy server's slowest acks fall in a garbage collection. So while moves come
// fast, the heap may grow further between collections than Go would let it, by a bounded amount.
const (
	headroomMoves  = 1000 // a second
	headroomBytes  = 64 << 20
	headroomPeriod = time.Second
	usualGCPercent = 100
	mostGCPercent  = 400
)

// gcPercent is the collector's setting for a load, given how much of the heap is live.
func gcPercent(movesPerSecond int, live uint64) int {
	if movesPerSecond < headroomMoves {
		return usualGCPercent
	}
	return min(usualGCPercent+int(100*headroomBytes/max(live, 1<<20)), mostGCPercent)
}

// keepHeadroom follows the load until ctx ends. It leaves alone a collector that someone else has set.
func keepHeadroom(ctx context.Context, movesPerSecond func() int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/gogc:percent"}, {Name: "/gc/heap/live:bytes"}}
	for set := usualGCPercent; ctx.Err() == nil; {
		load := 0
		select {
		case <-time.After(headroomPeriod):
			load = movesPerSecond()
		case <-ctx.Done():
		}
		metrics.Read(samples)
		if wanted := gcPercent(load, samples[1].Value.Uint64()); wanted != set && samples[0].Value.Uint64() == uint64(set) {
			debug.SetGCPercent(wanted)
			set = wanted
		}
	}
}
