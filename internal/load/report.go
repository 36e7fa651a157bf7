package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// errorKinds bounds the different messages that a report lists.
	errorKinds = 20
	// tolerableLag is the generator's own p99 lateness, in milliseconds, past which a report warns of it.
	tolerableLag = 10
)

// Report is what one Play measured.
type Report struct {
	Plan
	Seconds float64 `json:"seconds"`
	// Moves were sent, and ProgressMoves of them changed the cards home.
	Moves         int64 `json:"moves"`
	ProgressMoves int64 `json:"progressMoves"`
	// MovesPerSecond counts those that were acknowledged.
	MovesPerSecond float64 `json:"movesPerSecond"`
	// Each latency runs from a move's scheduled time: until its ack, until each
	// rival and spectator heard its count, and until the generator sent it.
	Ack      Latency `json:"ack"`
	Progress Latency `json:"progress"`
	SendLag  Latency `json:"sendLag"`
	// Errors are counted by their message.
	Errors map[string]int64 `json:"errors"`
}

// Latency sums up some times, to within 1%.
type Latency struct {
	Count int64   `json:"count"`
	P50   float64 `json:"p50Ms"`
	P99   float64 `json:"p99Ms"`
	Max   float64 `json:"maxMs"`
}

func (l Latency) String() string {
	if l.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("p50 %.1f ms, p99 %.1f ms, max %.1f ms", l.P50, l.P99, l.Max)
}

// ErrorCount is the errors of all kinds.
func (r Report) ErrorCount() (n int64) {
	for _, count := range r.Errors {
		n += count
	}
	return n
}

// String is the report as lines for a person.
func (r Report) String() string {
	var text strings.Builder
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s%s\n", name, fmt.Sprintf(format, args...))
	}
	line("sockets", "%d (rooms: %d, players in each: %d, spectators in each: %d)", r.Sockets(), r.Rooms, r.Players, r.Spectators)
	line("moves", "%.1f a second: %d of %d acknowledged in %.1f s, %d changing progress", r.MovesPerSecond, r.Ack.Count, r.Moves, r.Seconds, r.ProgressMoves)
	line("ack", "%v", r.Ack)
	line("progress", "%v", r.Progress)
	line("send lag", "%v", r.SendLag)
	line("errors", "%d", r.ErrorCount())
	for _, message := range slices.SortedFunc(maps.Keys(r.Errors), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Errors[b], r.Errors[a]), cmp.Compare(a, b))
	}) {
		line("", "%d × %s", r.Errors[message], message)
	}
	if r.SendLag.P99 > tolerableLag {
		text.WriteString("The generator fell behind its schedule, which inflates the latencies. Give it a machine of its own, or split the load over several.\n")
	}
	return text.String()
}

// tally is a Report being counted.
type tally struct {
	sent, scoring, toHear atomic.Int64
	acks, progress, lag   histogram

	mu     sync.Mutex
	errors map[string]int64
	first  error
}

func (t *tally) fail(err error, count int64) {
	if count <= 0 {
		return
	}
	if socket, ok := errors.AsType[*net.OpError](err); ok {
		err = socket.Err // Without its addresses, it is the same for every socket.
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.errors == nil {
		t.errors, t.first = map[string]int64{}, err
	}
	message := err.Error()
	if t.errors[message] == 0 && len(t.errors) >= errorKinds {
		message = "other errors"
	}
	t.errors[message] += count
}

func (t *tally) failure() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.first
}

func (t *tally) complete() bool {
	return t.acks.count.Load() >= t.sent.Load() && t.progress.count.Load() >= t.toHear.Load()
}

func (t *tally) report(plan Plan, length time.Duration) Report {
	r := Report{
		Plan: plan, Seconds: length.Seconds(), Moves: t.sent.Load(), ProgressMoves: t.scoring.Load(),
		Ack: t.acks.latency(), Progress: t.progress.latency(), SendLag: t.lag.latency(), Errors: map[string]int64{},
	}
	if length > 0 {
		r.MovesPerSecond = float64(r.Ack.Count) / r.Seconds
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.Copy(r.Errors, t.errors)
	return r
}
