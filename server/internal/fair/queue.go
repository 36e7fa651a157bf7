package fair

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"fortyrace/server/protocol"
)

// briefWait is for a guest who has a request in line already, and so gets a quick answer, one way or the other.
// Those without a token may be many people, so it isn't for them.
const briefWait = time.Second

var (
	// ErrBusy refuses a request that others have kept waiting.
	ErrBusy = protocol.Unavailable.Errorf("The server is busy with other games. Try again in a moment.")
	// ErrTooMany refuses a request that is behind too many of its own caller's.
	ErrTooMany = protocol.RateLimited.Errorf("You have asked for too much at once. Wait for what is under way, then try again.")
)

// Limits bound a Queue. A zero means no bound.
type Limits struct {
	// Turns is how many turns may be held at once: in all, by one address, and by one guest.
	Turns, TurnsPerAddress, TurnsPerGuest int
	// WaitingPerAddress is how many of an address's requests may be in line.
	WaitingPerAddress int
	// Wait is how long a request may be in line.
	Wait time.Duration
}

// Queue hands out turns. The next goes to the address that was served longest ago, and within
// it to the guest who was. It is safe for concurrent use, and keeps nothing about an idle caller.
type Queue struct {
	limits Limits

	mu        sync.Mutex
	held      int
	clock     int64
	line      []*Turn
	addresses map[string]*account
	guests    map[Caller]*account
}

// account is what an address or a guest has of a Queue. Its servedAt is by the Queue's clock, which
// gains two at each grant. A newcomer starts between the last two grants: it goes before whoever was
// served last, but can't keep passing those who have waited longer.
type account struct {
	held, waiting int
	servedAt      int64
}

// Turn is a place in line, and then the right to work until Release.
type Turn struct {
	queue          *Queue
	caller         Caller
	address, guest *account
	// holding is guarded by the Queue's lock. When it is set, wake gets a value.
	holding bool
	wake    chan struct{}
}

// NewQueue returns an empty Queue.
func NewQueue(limits Limits) *Queue {
	return &Queue{limits: limits, addresses: map[string]*account{}, guests: map[Caller]*account{}}
}

// Acquire waits for a turn for the context's Caller. Its error is ErrBusy, ErrTooMany or the context's.
func (q *Queue) Acquire(ctx context.Context) (*Turn, error) {
	t := &Turn{queue: q, caller: CallerOf(ctx), wake: make(chan struct{}, 1)}
	q.mu.Lock()
	t.address, t.guest = accountOf(q.addresses, t.caller.Address, q.clock), accountOf(q.guests, t.caller, q.clock)
	if atLimit(t.address.waiting, q.limits.WaitingPerAddress) {
		q.forgetIfIdleLocked(t)
		q.mu.Unlock()
		return nil, ErrTooMany
	}
	wait, refusal := q.limits.Wait, ErrBusy
	if wait != 0 && t.guest.waiting > 0 && t.caller.Guest != "" {
		wait, refusal = briefWait, ErrTooMany
	}
	q.joinLocked(t)
	q.mu.Unlock()

	if wait != 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, wait, refusal)
		defer cancel()
	}
	if err := t.await(ctx); err != nil {
		return nil, err
	}
	return t, nil
}

func accountOf[K comparable](accounts map[K]*account, key K, clock int64) *account {
	if accounts[key] == nil {
		accounts[key] = &account{servedAt: clock - 1}
	}
	return accounts[key]
}

func atLimit(n, limit int) bool { return limit != 0 && n >= limit }

func (q *Queue) joinLocked(t *Turn) {
	q.line = append(q.line, t)
	t.address.waiting++
	t.guest.waiting++
	q.grantLocked()
}

// await gives up the turn, whether or not it has come, if the context ends.
func (t *Turn) await(ctx context.Context) error {
	select {
	case <-t.wake:
		return nil
	case <-ctx.Done():
		t.Release()
		return context.Cause(ctx)
	}
}

// grantLocked is called whenever one more turn may be given.
func (q *Queue) grantLocked() {
	if atLimit(q.held, q.limits.Turns) {
		return
	}
	var next *Turn
	for _, t := range q.line {
		allowed := !atLimit(t.address.held, q.limits.TurnsPerAddress) && !atLimit(t.guest.held, q.limits.TurnsPerGuest)
		if allowed && (next == nil || t.precedes(next)) {
			next = t
		}
	}
	if next != nil {
		q.leaveLineLocked(next)
		q.clock += 2
		next.address.servedAt, next.guest.servedAt = q.clock, q.clock
		next.setHoldingLocked(true)
		next.wake <- struct{}{}
	}
}

func (t *Turn) precedes(other *Turn) bool {
	return cmp.Or(cmp.Compare(t.address.servedAt, other.address.servedAt), cmp.Compare(t.guest.servedAt, other.guest.servedAt)) < 0
}

func (q *Queue) leaveLineLocked(t *Turn) {
	if i := slices.Index(q.line, t); i >= 0 {
		q.line = slices.Delete(q.line, i, i+1)
		t.address.waiting--
		t.guest.waiting--
	}
}

func (t *Turn) setHoldingLocked(holding bool) {
	change := -1
	if t.holding = holding; holding {
		change = 1
	}
	t.queue.held += change
	t.address.held += change
	t.guest.held += change
}

func (q *Queue) forgetIfIdleLocked(t *Turn) {
	if t.address.held+t.address.waiting == 0 && q.addresses[t.caller.Address] == t.address {
		delete(q.addresses, t.caller.Address)
	}
	if t.guest.held+t.guest.waiting == 0 && q.guests[t.caller] == t.guest {
		delete(q.guests, t.caller)
	}
}

// Release ends a turn. Any goroutine may call it, and more than once.
func (t *Turn) Release() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.holding {
		t.setHoldingLocked(false)
		q.grantLocked()
	} else {
		q.leaveLineLocked(t)
	}
	q.forgetIfIdleLocked(t)
}

// yield lets those in line go first, and waits for the turn to come round again. After an error it is released.
func (t *Turn) yield(ctx context.Context) error {
	q := t.queue
	q.mu.Lock()
	t.setHoldingLocked(false)
	q.joinLocked(t)
	q.mu.Unlock()
	return t.await(ctx)
}
