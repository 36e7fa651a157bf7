package load

import (
	"math"
	"sync/atomic"
	"time"
)

// A histogram's buckets are each 1% wider than the last, from a microsecond to minutes.
const (
	bucketGrowth = 1.01
	buckets      = 2048
)

// histogram counts durations in fixed memory, from any goroutine.
type histogram struct {
	count   atomic.Int64
	buckets [buckets]atomic.Int64
}

func (h *histogram) add(d time.Duration) {
	microseconds := max(float64(d)/float64(time.Microsecond), 1)
	h.buckets[min(int(math.Round(math.Log(microseconds)/math.Log(bucketGrowth))), buckets-1)].Add(1)
	h.count.Add(1)
}

// quantile returns milliseconds, and 0 if nothing was counted.
func (h *histogram) quantile(q float64) float64 {
	rank := int64(math.Ceil(q * float64(h.count.Load())))
	for i := 0; rank > 0 && i < buckets; i++ {
		if rank -= h.buckets[i].Load(); rank <= 0 {
			return math.Round(math.Pow(bucketGrowth, float64(i))) / 1000
		}
	}
	return 0
}

func (h *histogram) latency() Latency {
	return Latency{Count: h.count.Load(), P50: h.quantile(0.5), P99: h.quantile(0.99), Max: h.quantile(1)}
}
