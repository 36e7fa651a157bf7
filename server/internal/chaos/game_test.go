//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/protocol"
)

// answerWait is how long a client waits before it tries another server.
const answerWait = 2 * time.Second

var wonGames = sync.OnceValue(func() (records []engine.Record) {
	for _, name := range must(filepath.Glob("../../../engine/testdata/won/*.txt")) {
		if record := must(engine.ParseRecord(must(os.ReadFile(name)))); slices.Contains(engine.DailyVariants(), record.Variant) {
			records = append(records, record)
		}
	}
	return records
})

// plantDaily stores a known deal as today's and tomorrow's, so that no game waits for a search.
func plantDaily(t *testing.T, redisURL string) {
	plantDailyIn(t, must(redis.Open(t.Context(), redis.Options{URL: redisURL})), time.Now())
}

func wonDaily() engine.Record {
	return wonGames()[slices.IndexFunc(wonGames(), func(r engine.Record) bool { return r.Variant == engine.Variants()[0] })]
}

// plantDailyIn closes the store.
func plantDailyIn(t *testing.T, st store.Store, now time.Time) {
	defer st.Close()
	won := wonDaily()
	proof := map[string]any{"seed": won.Seed, "salt": "PLANTEDSALT", "proven": true, "difficulty": protocol.Hard, "line": won.Moves}
	for day := range 2 {
		date := now.UTC().AddDate(0, 0, day).Format(time.DateOnly)
		must(0, st.Put(t.Context(), "daily/"+date+"/"+won.Variant.ID+"/deal", must(json.Marshal(proof)), 0))
	}
}

// plan is how one game is to be played.
type plan struct {
	players int
	choices protocol.Choices
	daily   bool
	// win is the line to follow, if the deal is a known one.
	win []engine.Move
	// walkAway leaves the race for the servers to end, with nobody connected.
	walkAway bool
}

// newPlan goes round whole games on known deals, a secret deal, the daily, and an abandoned race.
func newPlan(number int, random *rand.Rand) plan {
	p := plan{players: 2 + random.IntN(2), choices: protocol.Choices{CountdownSeconds: new(random.IntN(2)), LimitSeconds: new(120), Proven: new(false)}}
	switch number % 5 {
	case 0:
		p.choices.Preset = new(protocol.Strict)
	case 1:
		p.players, p.daily = 1, true
	case 2:
		p.choices.LimitSeconds, p.walkAway = new(3), true
	default:
		won := wonGames()[random.IntN(len(wonGames()))]
		p.choices.Variant, p.choices.Seed, p.win = &won.Variant.ID, new(won.Seed.String()), won.Moves
	}
	return p
}

// play has the game's players and a spectator see it through, whatever goes wrong.
// They call inDoubt when they have seen a finish that a failover may yet drop.
func (w *world) play(ctx context.Context, p plan, random *rand.Rand, inDoubt func()) *game {
	g := &game{daily: p.daily, setUp: since(time.Now())}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	defer func() { g.vanished = context.Cause(ctx) }()

	for i := range p.players {
		v := &viewer{}
		g.viewers = append(g.viewers, v)
		if err := w.call(ctx, v.guest, http.MethodPost, "/api/players", protocol.Naming{Name: fmt.Sprint("Player ", i)}, &v.guest); err != nil {
			giveUp(err)
		}
	}
	var room protocol.Room
	path, body := "/api/rooms", any(p.choices)
	if p.daily {
		path, body = "/api/daily/attempts", protocol.VariantChoice{}
	} else {
		g.viewers = append(g.viewers, &viewer{})
	}
	if err := w.call(ctx, g.viewers[0].guest, http.MethodPost, path, body, &room); err != nil {
		giveUp(err)
	}
	g.code = room.Code

	var group sync.WaitGroup
	var actors []*actor
	for _, v := range g.viewers {
		a := &actor{viewer: v, world: w, plan: p, code: g.code, inDoubt: inDoubt, random: rand.New(rand.NewPCG(random.Uint64(), 0))}
		actors = append(actors, a)
		group.Go(func() {
			if err := a.run(ctx); err != nil {
				giveUp(err)
			}
		})
	}
	group.Wait()
	g.setUp.to = time.Now()
	for _, a := range actors {
		// A player who hears of the deal outside a failover shows that it is safe.
		if !a.dealtAt.IsZero() && a.dealtAt.Before(g.setUp.to) {
			g.setUp.to = a.dealtAt
		}
	}
	return g
}

// anyServer is a client of one of the servers, as a load balancer would choose it.
func (w *world) anyServer(guest protocol.Guest) *client.Client {
	return &client.Client{URL: "http://" + w.doors[rand.IntN(len(w.doors))].Addr, Guest: guest, HTTP: oneShot}
}

// call repeats a request until a server answers it.
func (w *world) call(ctx context.Context, guest protocol.Guest, method, path string, body, result any) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, answerWait)
		err := w.anyServer(guest).Call(attempt, method, path, body, result)
		cancel()
		if err == nil || lasting(err) {
			return err
		}
		if !pause(ctx, 50*time.Millisecond) {
			return errors.Join(err, ctx.Err())
		}
	}
}

// lasting tells a refusal that another try won't cure.
func lasting(err error) bool {
	refusal, ok := errors.AsType[protocol.Error](err)
	return ok && !slices.Contains([]protocol.Code{protocol.Unavailable, protocol.RateLimited}, refusal.Code)
}

func pause(ctx context.Context, d time.Duration) (wholly bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// script is a player's move messages: the winning line, or else what can be
// played without knowing the stock, which is the tableau's moves and then draws.
func (p plan) script(rules engine.Rules, dealt engine.Board, random *rand.Rand) (messages [][]string) {
	moves := p.win
	if moves == nil {
		position := must(engine.NewPosition(rules, blindLayout(rules, dealt)))
		for range 20 {
			if legal := slices.DeleteFunc(position.Legal(), func(m engine.Move) bool { return m == engine.Draw }); len(legal) > 0 {
				moves = append(moves, legal[random.IntN(len(legal))])
				must(0, position.Play(moves[len(moves)-1]))
			}
		}
		moves = append(moves, slices.Repeat([]engine.Move{engine.Draw}, dealt.Stock)...)
	}
	for len(moves) > 0 {
		var message []string
		for range min(1+random.IntN(6), len(moves)) {
			message, moves = append(message, moves[0].String()), moves[1:]
		}
		messages = append(messages, message)
	}
	return messages
}

// blindLayout has the dealt tableau, and the other cards in any order.
func blindLayout(rules engine.Rules, dealt engine.Board) engine.Layout {
	other := engine.Deal(rules, 0)
	stock := append(slices.Concat(other.Tableau...), other.Stock...)
	for _, card := range slices.Concat(dealt.Tableau...) {
		i := slices.Index(stock, card)
		stock = slices.Delete(stock, i, i+1)
	}
	return engine.Layout{Tableau: dealt.Tableau, Stock: stock}
}
