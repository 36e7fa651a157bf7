package hub

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/store"
)

var errAway = errors.New("the store is away")

// database is the data that a test's servers share. It is in memory, so that hours of it pass in a moment.
type database struct {
	mu     sync.Mutex
	logs   map[string]*storedLog
	values map[string]storedValue
	ranks  map[string]map[string]int64
	links  []*link
}

type storedLog struct {
	records []store.Record
	due     int64
	expires time.Time
}

type storedValue struct {
	data    []byte
	expires time.Time
}

func newDatabase() *database {
	return &database{logs: map[string]*storedLog{}, values: map[string]storedValue{}, ranks: map[string]map[string]int64{}}
}

func expired(at time.Time) bool { return !at.IsZero() && !time.Now().Before(at) }

func (d *database) logLocked(name string) *storedLog {
	if l := d.logs[name]; l == nil || expired(l.expires) {
		d.logs[name] = &storedLog{}
	}
	return d.logs[name]
}

// log returns a copy of a log, which has no records if it is absent.
func (d *database) log(name string) storedLog {
	d.mu.Lock()
	defer d.mu.Unlock()
	return *d.logLocked(name)
}

// edit changes a log behind the servers' backs, as a failover or damage would.
func (d *database) edit(name string, change func(*storedLog)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	l := d.logLocked(name)
	l.records = slices.Clone(l.records)
	change(l)
}

// link is one server's store.Store: as much of it as a hub uses, with faults on cue.
type link struct {
	store.Store
	db *database

	// The rest is guarded by db.mu.
	topics map[string]*func([]byte)
	// deaf loses all that the bus brings, so that the server's next write is behind.
	deaf    bool
	cues    []*cue
	batches int
}

// A cue stands between a server and its store. It gets the name of the call, such as "Append", and the names
// that the call touches. It may wait, fail, or go through with the call, in any order.
type cue func(ctx context.Context, call string, names []string, proceed func() error) error

func (d *database) connect() *link {
	d.mu.Lock()
	defer d.mu.Unlock()
	l := &link{db: d, topics: map[string]*func([]byte){}}
	d.links = append(d.links, l)
	return l
}

// on applies a cue to one kind of call, or with "" to all, until it is lifted.
func (l *link) on(only string, c cue) (lift func()) {
	filtered := cue(func(ctx context.Context, call string, names []string, proceed func() error) error {
		if only != "" && call != only {
			return proceed()
		}
		return c(ctx, call, names, proceed)
	})
	l.db.mu.Lock()
	defer l.db.mu.Unlock()
	l.cues = append(l.cues, &filtered)
	return func() {
		l.db.mu.Lock()
		defer l.db.mu.Unlock()
		l.cues = slices.DeleteFunc(slices.Clone(l.cues), func(c *cue) bool { return c == &filtered })
	}
}

// fail refuses calls without doing them.
func (l *link) fail(call string, err error) (mend func()) {
	return l.on(call, func(context.Context, string, []string, func() error) error { return err })
}

// loseReplies does calls, and reports that they failed.
func (l *link) loseReplies(call string) (mend func()) {
	return l.on(call, func(_ context.Context, _ string, _ []string, proceed func() error) error {
		return errors.Join(proceed(), errAway)
	})
}

// hold keeps calls from reaching the store until release.
func (l *link) hold(call string) (release func()) {
	return l.gate(call, func(wait, proceed func() error) error {
		if err := wait(); err != nil {
			return err
		}
		return proceed()
	})
}

// holdReplies does calls at once, and keeps their answers back until release.
func (l *link) holdReplies(call string) (release func()) {
	return l.gate(call, func(wait, proceed func() error) error { return errors.Join(proceed(), wait()) })
}

func (l *link) gate(call string, order func(wait, proceed func() error) error) (release func()) {
	open := make(chan struct{})
	lift := l.on(call, func(ctx context.Context, _ string, _ []string, proceed func() error) error {
		return order(func() error {
			select {
			case <-open:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}, proceed)
	})
	return func() {
		lift()
		close(open)
	}
}

func (l *link) deafen() {
	l.db.mu.Lock()
	defer l.db.mu.Unlock()
	l.deaf = true
}

// appends counts the batches that have reached the store.
func (l *link) appends() int {
	l.db.mu.Lock()
	defer l.db.mu.Unlock()
	return l.batches
}

// do runs a call under the database's lock, inside the link's cues.
func (l *link) do(ctx context.Context, call string, names []string, locked func()) error {
	proceed := func() error {
		l.db.mu.Lock()
		defer l.db.mu.Unlock()
		locked()
		return nil
	}
	l.db.mu.Lock()
	for _, c := range l.cues {
		inner := proceed
		proceed = func() error { return (*c)(ctx, call, names, inner) }
	}
	l.db.mu.Unlock()
	return proceed()
}

func (l *link) Append(ctx context.Context, batch []store.Append) []store.Result {
	results, names := make([]store.Result, len(batch)), make([]string, len(batch))
	for i, a := range batch {
		names[i] = a.Log
	}
	err := l.do(ctx, "Append", names, func() {
		l.batches++
		for i, a := range batch {
			results[i] = l.appendLocked(a)
		}
	})
	if err != nil {
		return slices.Repeat([]store.Result{{Err: err}}, len(batch))
	}
	return results
}

func (l *link) appendLocked(a store.Append) store.Result {
	log := l.db.logLocked(a.Log)
	if a.Head.Len > len(log.records) || (store.Head{}).After(log.records[:a.Head.Len]...) != a.Head {
		return store.Result{Outcome: store.Diverged}
	} else if a.Head.Len < len(log.records) {
		return store.Result{Outcome: store.Behind, Missed: slices.Clone(log.records[a.Head.Len:])}
	}
	if len(a.Record.Data) > 0 {
		log.records = append(log.records, store.Record{ID: a.Record.ID, Data: bytes.Clone(a.Record.Data)})
		l.tellLocked(a.Topic, nil)
	}
	if a.Due != 0 && len(log.records) > 0 {
		log.due = max(a.Due, 0)
	}
	if a.Keep != 0 {
		log.expires = time.Now().Add(a.Keep)
	}
	return store.Result{Outcome: store.Stored}
}

func (l *link) Read(ctx context.Context, log string) (records []store.Record, err error) {
	err = l.do(ctx, "Read", []string{log}, func() { records = slices.Clone(l.db.logLocked(log).records) })
	return records, err
}

func (l *link) ReadPart(ctx context.Context, log string, from, count int) ([]store.Record, error) {
	records, err := l.Read(ctx, log)
	return records[min(from, len(records)):min(from+count, len(records))], err
}

func (l *link) Claim(ctx context.Context, now, retry int64, limit int) (claimed []string, err error) {
	err = l.do(ctx, "Claim", nil, func() {
		for name, log := range l.db.logs {
			if log.due != 0 && log.due <= now && !expired(log.expires) && len(claimed) < limit {
				log.due, claimed = retry, append(claimed, name)
			}
		}
	})
	return claimed, err
}

func (d *database) valueLocked(key string) []byte {
	if v := d.values[key]; !expired(v.expires) {
		return v.data
	}
	return nil
}

func (l *link) Get(ctx context.Context, key string) ([]byte, error) {
	values, err := l.GetAll(ctx, []string{key})
	if err != nil {
		return nil, err
	} else if values[0] == nil {
		return nil, store.ErrNotFound
	}
	return values[0], nil
}

func (l *link) GetAll(ctx context.Context, keys []string) (values [][]byte, err error) {
	err = l.do(ctx, "Get", keys, func() {
		for _, key := range keys {
			values = append(values, l.db.valueLocked(key))
		}
	})
	return values, err
}

// forGood outlasts any test.
const forGood = 100 * 365 * 24 * time.Hour

func (l *link) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	keep = cmp.Or(keep, forGood)
	return l.do(ctx, "Put", []string{key}, func() { l.db.values[key] = storedValue{value, time.Now().Add(keep)} })
}

func (l *link) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) (held []byte, err error) {
	err = l.do(ctx, "Swap", []string{key}, func() {
		if held = l.db.valueLocked(key); bytes.Equal(held, old) {
			if keep == store.SameKeep {
				keep = time.Until(l.db.values[key].expires)
			}
			held, l.db.values[key] = next, storedValue{next, time.Now().Add(keep)}
		}
	})
	return held, err
}

func (l *link) Rank(ctx context.Context, set string, _ time.Duration, members ...store.Ranked) error {
	return l.do(ctx, "Rank", []string{set}, func() {
		if l.db.ranks[set] == nil {
			l.db.ranks[set] = map[string]int64{}
		}
		for _, m := range members {
			l.db.ranks[set][m.Member] = m.Score
		}
	})
}

func (l *link) Trim(ctx context.Context, set string, bound int64) error {
	return l.do(ctx, "Trim", []string{set}, func() {
		maps.DeleteFunc(l.db.ranks[set], func(_ string, score int64) bool { return score < bound })
	})
}

// Range returns the whole set.
func (l *link) Range(ctx context.Context, set string, _, _ int) (members []store.Ranked, err error) {
	err = l.do(ctx, "Range", []string{set}, func() {
		for member, score := range l.db.ranks[set] {
			members = append(members, store.Ranked{Member: member, Score: score})
		}
	})
	slices.SortFunc(members, func(a, b store.Ranked) int { return cmp.Compare(a.Score, b.Score) })
	return members, err
}

func (l *link) Now(ctx context.Context) (now time.Time, err error) {
	err = l.do(ctx, "Now", nil, func() { now = time.Now() })
	return now, err
}

func (l *link) Subscribe(ctx context.Context, topic string, hear func([]byte)) (cancel func(), err error) {
	return func() {
		l.db.mu.Lock()
		defer l.db.mu.Unlock()
		if l.topics[topic] == &hear {
			delete(l.topics, topic)
		}
	}, l.do(ctx, "Subscribe", []string{topic}, func() { l.topics[topic] = &hear })
}

func (l *link) Publish(ctx context.Context, topic string, note []byte) error {
	return l.do(ctx, "Publish", []string{topic}, func() { l.tellLocked(topic, note) })
}

func (l *link) tellLocked(topic string, note []byte) {
	for _, other := range l.db.links {
		if hear := other.topics[topic]; hear != nil && other != l && !other.deaf {
			go (*hear)(note)
		}
	}
}
