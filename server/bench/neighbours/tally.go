package neighbours

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// The outcomes other than a refusal's code, or a close code.
const (
	Served     = "served"
	Unanswered = "unanswered"
	Closed     = "closed"
)

// Outcome is how often one thing came of asking, and how soon.
type Outcome struct {
	What  string `json:"what"`
	Count int    `json:"count"`
	// The times are in milliseconds, and zero for what isn't timed.
	Median  float64 `json:"medianMs"`
	Slowest float64 `json:"slowestMs"`
}

func (o Outcome) String() string {
	if o.Slowest == 0 {
		return fmt.Sprintf("%d %s", o.Count, o.What)
	}
	return fmt.Sprintf("%d %s in %.1f ms", o.Count, o.What, o.Median)
}

// Outcomes has the most frequent first.
type Outcomes []Outcome

func (all Outcomes) String() string {
	var parts []string
	for _, o := range all {
		parts = append(parts, o.String())
	}
	return strings.Join(parts, ", ")
}

// Served is zero if nothing was.
func (all Outcomes) Served() Outcome {
	if i := slices.IndexFunc(all, func(o Outcome) bool { return o.What == Served }); i >= 0 {
		return all[i]
	}
	return Outcome{}
}

// AllServed holds too if nothing was asked.
func (all Outcomes) AllServed() bool {
	return !slices.ContainsFunc(all, func(o Outcome) bool { return o.What != Served })
}

func outcomeOf(err error) string {
	refusal, refused := errors.AsType[protocol.Error](err)
	switch {
	case err == nil:
		return Served
	case refused:
		return string(refusal.Code)
	case os.IsTimeout(err), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return Unanswered
	case client.CloseCode(err) >= 0:
		return fmt.Sprint(Closed, " with ", client.CloseCode(err))
	}
	return Closed
}

// tally counts outcomes from any goroutine. Its zero value is ready.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
	times  map[string][]time.Duration
}

// add counts the outcome of something that was asked at a time, which is zero if it isn't to be timed.
func (t *tally) add(err error, asked time.Time) {
	if asked.IsZero() {
		t.addMany(outcomeOf(err), 1)
	} else {
		t.addMany(outcomeOf(err), 1, time.Since(asked))
	}
}

func (t *tally) addMany(what string, count int, took ...time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts, t.times = map[string]int{}, map[string][]time.Duration{}
	}
	t.counts[what] += count
	t.times[what] = append(t.times[what], took...)
}

func (t *tally) outcomes() (all Outcomes) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for what, count := range t.counts {
		o := Outcome{What: what, Count: count}
		if times := slices.Sorted(slices.Values(t.times[what])); len(times) > 0 {
			o.Median, o.Slowest = times[len(times)/2].Seconds()*1000, times[len(times)-1].Seconds()*1000
		}
		all = append(all, o)
	}
	slices.SortFunc(all, func(a, b Outcome) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.What, b.What)) })
	return all
}
