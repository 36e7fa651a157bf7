package challenge

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/fair"
	"fortyrace/server/protocol"
)

const (
	// A deal that only the solver can win is settled for after this much work:
	// little when someone is waiting, and most when there is all day.
	askedPatience = time.Second
	todayPatience = 3 * time.Second
	aheadPatience = 30 * time.Second

	// challengePatience puts a challenge's deal behind a day that someone is waiting for.
	challengePatience = 2 * time.Second
	// unprovenAfter is when a challenge settles for an ordinary deal, since some games almost never have a proven one.
	unprovenAfter = 5 * time.Second

	dealWait = 3 * time.Second
	// maxOrders holds for days, and again for challenges, of which an address can have maxOrdersEach.
	maxOrders, maxOrdersEach = 64, 4
	// lookAhead is how often to see that today and tomorrow have their deals.
	lookAhead  = time.Minute
	storeRetry = 2 * time.Second
)

var errPreparing = protocol.Unavailable.Errorf("That deal is being prepared. Try again in a moment.")

// order is a round without a deal, or a day without its marks.
type order struct {
	round
	// address is who asked for a challenge's deal. Days are nobody's.
	address string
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

// place returns a channel that closes once the order is filled, or nil if too many are open.
func (o *orders) place(d round, address string, patience time.Duration) <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.open, func(each *order) bool { return each.round == d })
	if i < 0 {
		if o.fullLocked(address) {
			return nil
		}
		i, o.open = len(o.open), append(o.open, &order{round: d, address: address, patience: patience, done: make(chan struct{})})
	}
	o.open[i].patience = min(o.open[i].patience, patience)
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return o.open[i].done
}

func (o *orders) fullLocked(address string) bool {
	alike, own := 0, 0
	for _, each := range o.open {
		if (each.address == "") == (address == "") {
			alike++
		}
		if each.address == address && address != "" {
			own++
		}
	}
	return alike >= maxOrders || own >= maxOrdersEach
}

func (o *orders) next() (first *order, patience time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, each := range o.open {
		// Challenges take turns, so that one whose deal is slow to find holds up no other.
		if first == nil || each.patience < patience || each.patience == patience && each.address != "" && each.worked < first.worked {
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

// order has a round's deal prepared soon, for the context's caller.
func (c *rounds) order(ctx context.Context, d round) <-chan struct{} {
	if _, daily := d.(Day); daily {
		return c.orders.place(d, "", askedPatience)
	}
	return c.orders.place(d, "address "+fair.CallerOf(ctx).Address, challengePatience)
}

// deal returns a round's deal. One that is missing is prepared now.
func (c *rounds) deal(ctx context.Context, d round) (deal deals.Proof, err error) {
	value, err := c.get(ctx, d.key("deal"))
	if value == nil && err == nil {
		select {
		case <-c.order(ctx, d):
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

// Prepare finds the deals of days and of challenges until ctx ends.
func (c *Daily) Prepare(ctx context.Context) {
	var orderedOn date
	for ctx.Err() == nil {
		if today := c.today(); c.Ahead && today != orderedOn {
			orderedOn = today
			for _, v := range engine.DailyVariants() {
				c.orders.place(Day{today, v}, "", todayPatience)
				c.orders.place(Day{today + 1, v}, "", aheadPatience)
			}
		}
		wake, rest := c.orders.wake, lookAhead
		if o, patience := c.orders.next(); o != nil {
			err := c.workOn(ctx, o, patience)
			if err == nil || ctx.Err() != nil {
				continue
			}
			c.Log.Warn("preparing a sealed deal", "error", err)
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
			o.consider(c.Search.Try(ctx, o.game().Rules, false))
			return nil
		}
		value, _ := json.Marshal(o.best) // A Proof always can be.
		if _, err := c.Store.Swap(ctx, o.key("deal"), nil, value, 0); err != nil {
			return err
		}
	}
	c.orders.remove(o)
	if d, daily := o.round.(Day); daily && d.date <= c.today() {
		c.orderMarks(d)
	}
	return nil
}

func (o *order) consider(proof *deals.Proof, worked time.Duration) {
	if o.worked += worked; proof != nil {
		o.best = proof
	} else if _, daily := o.round.(Day); !daily && o.best == nil && o.worked >= unprovenAfter {
		o.best = &deals.Proof{Deal: deals.Random(false)}
	}
}

// satisfied holds out for a deal that a player who doesn't peek has won, which is any but a hard one.
func (o *order) satisfied(patience time.Duration) bool {
	return o.best != nil && (o.best.Difficulty != protocol.Hard || o.worked >= patience)
}
