package challenge

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/protocol"
)

const (
	// A deal that only the solver can win is settled for after this much work:
	// little when someone is waiting, and most when there is all day.
	askedPatience = time.Second
	todayPatience = 3 * time.Second
	aheadPatience = 30 * time.Second

	dealWait  = 3 * time.Second
	maxOrders = 64
	// lookAhead is how often to see that today and tomorrow have their deals.
	lookAhead  = time.Minute
	storeRetry = 2 * time.Second
)

var errPreparing = protocol.Unavailable.Errorf("That day's deal is being prepared. Try again in a moment.")

// order is a day without a deal, or without its marks.
type order struct {
	Day
	// patience needs the lock of the orders. The one with the least goes first.
	patience time.Duration
	done     chan struct{}

	worked time.Duration
	best   *deals.Proof
}

type orders struct {
	wake chan struct{}
	mu   sync.Mutex
	open []*order
}

// place returns a channel that closes once a day has a deal, or nil if too many are wanted.
func (o *orders) place(d Day, patience time.Duration) <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.open, func(each *order) bool { return each.Day == d })
	if i < 0 {
		if i = len(o.open); i == maxOrders {
			return nil
		}
		o.open = append(o.open, &order{Day: d, patience: patience, done: make(chan struct{})})
	}
	o.open[i].patience = min(o.open[i].patience, patience)
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return o.open[i].done
}

func (o *orders) next() (first *order, patience time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, each := range o.open {
		if first == nil || each.patience < patience {
			first, patience = each, each.patience
		}
	}
	return first, patience
}

func (o *orders) remove(filled *order) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.open = slices.DeleteFunc(o.open, func(each *order) bool { return each == filled })
	close(filled.done)
}

// deal returns a day's deal. One that is missing, because the server is new or
// was down that day, is prepared now.
func (c *Daily) deal(ctx context.Context, d Day) (deal deals.Proof, err error) {
	value, err := c.get(ctx, d.key("deal"))
	if value == nil && err == nil {
		select {
		case <-c.orders.place(d, askedPatience):
			value, err = c.Store.Get(ctx, d.key("deal"))
		case <-time.After(dealWait):
			err = errPreparing
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if err == nil {
		err = json.Unmarshal(value, &deal)
	}
	return deal, err
}

// Prepare finds the days' deals until ctx ends.
func (c *Daily) Prepare(ctx context.Context) {
	var orderedOn date
	for ctx.Err() == nil {
		if today := c.today(); c.Ahead && today != orderedOn {
			orderedOn = today
			for _, v := range engine.Variants() {
				c.orders.place(Day{today, v}, todayPatience)
				c.orders.place(Day{today + 1, v}, aheadPatience)
			}
		}
		wake, rest := c.orders.wake, lookAhead
		if o, patience := c.orders.next(); o != nil {
			err := c.workOn(ctx, o, patience)
			if err == nil || ctx.Err() != nil {
				continue
			}
			c.Log.Warn("preparing a daily deal", "error", err)
			wake, rest = nil, storeRetry
		}
		select {
		case <-wake:
		case <-time.After(rest):
		case <-ctx.Done():
		}
	}
}

// workOn tries one deal for an order. Of servers that store one at once, the first wins.
func (c *Daily) workOn(ctx context.Context, o *order, patience time.Duration) error {
	if _, err := c.firstDate(ctx); err != nil {
		return err
	}
	stored, err := c.get(ctx, o.key("deal"))
	if err != nil {
		return err
	}
	if stored == nil {
		if !o.satisfied(patience) {
			o.consider(c.Search.Try(ctx, o.variant.Rules, false))
			return nil
		}
		value, _ := json.Marshal(o.best) // A Proof always can be.
		if _, err := c.Store.Swap(ctx, o.key("deal"), nil, value, 0); err != nil {
			return err
		}
	}
	c.orders.remove(o)
	if o.date <= c.today() {
		c.orderMarks(o.Day)
	}
	return nil
}

func (o *order) consider(proof *deals.Proof, worked time.Duration) {
	if o.worked += worked; proof != nil {
		o.best = proof
	}
}

// satisfied holds out for a deal that a player who doesn't peek has won, which is any but a hard one.
func (o *order) satisfied(patience time.Duration) bool {
	return o.best != nil && (o.best.Difficulty != protocol.Hard || o.worked >= patience)
}
