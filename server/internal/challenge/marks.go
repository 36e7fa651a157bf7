package challenge

import (
	"context"
	"encoding/json"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// markTimeout bounds the work on one day's marks, waiting for a core included.
const markTimeout = 2 * time.Minute

// marks returns what the bots reached on a day's deal. If that isn't known yet, it returns none and has it worked out.
func (c *Daily) marks(ctx context.Context, d Day) (marks []protocol.BotMark, err error) {
	value, err := c.get(ctx, d.key("marks"))
	if value != nil {
		err = json.Unmarshal(value, &marks)
	} else if err == nil {
		c.orderMarks(d)
	}
	return marks, err
}

// orderMarks drops an order when many are waiting. The next reader of the day places it again.
func (c *Daily) orderMarks(d Day) { c.markOrders.place(d, "", 0) }

// PrepareMarks has the bots play the days' deals, one day at a time, until ctx ends.
func (c *Daily) PrepareMarks(ctx context.Context) {
	for ctx.Err() == nil {
		o, _ := c.markOrders.next()
		if o == nil {
			select {
			case <-c.markOrders.wake:
			case <-ctx.Done():
			}
			continue
		}
		func() {
			defer c.markOrders.remove(o) // Even after a panic, which would otherwise repeat for good.
			if err := c.storeMarks(ctx, o.round.(Day)); err != nil && ctx.Err() == nil {
				c.Log.Warn("playing a daily deal with the bots", "error", err)
			}
		}()
	}
}

// storeMarks does nothing for a day that has them. Of servers that store them at once, the first wins.
func (c *Daily) storeMarks(ctx context.Context, d Day) error {
	ctx, cancel := context.WithTimeout(fair.For(ctx, fair.Caller{Address: "daily"}), markTimeout)
	defer cancel()
	stored, err := c.Store.GetAll(ctx, []string{d.key("marks"), d.key("deal")})
	if err != nil || stored[0] != nil {
		return err
	}
	var deal deals.Proof
	if err := json.Unmarshal(stored[1], &deal); err != nil {
		return err
	}
	game, err := engine.NewGame(d.variant.Rules, engine.Deal(d.variant.Rules, deal.Seed))
	if err != nil {
		return err
	}
	marks := []protocol.BotMark{{Bot: protocol.Easy}, {Bot: protocol.Medium}, {Bot: protocol.Hard}}
	for i := range marks {
		if err := c.playOut(ctx, game, &marks[i]); err != nil {
			return err
		}
	}
	value, _ := json.Marshal(marks) // Marks always can be.
	_, err = c.Store.Swap(ctx, d.key("marks"), nil, value, 0)
	return err
}

// playOut has a mark's bot play until it wins, gives up, or would be out of time.
func (c *Daily) playOut(ctx context.Context, game engine.Game, mark *protocol.BotMark) error {
	for ms := int64(0); !game.Won(); {
		plan, err := c.Plan(ctx, game, mark.Bot)
		if len(plan) == 0 || err != nil {
			return err
		}
		for _, move := range plan {
			if ms += race.BotPace(mark.Bot); ms >= limitSeconds*1000 {
				return nil
			}
			if err := game.Play(move); err != nil {
				return err
			}
			if game.Home() > mark.Home {
				mark.Home, mark.ElapsedMs = game.Home(), ms
			}
		}
	}
	return nil
}
