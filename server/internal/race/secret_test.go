package race

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

var racers = []string{"ann", "ben", "cat"}

// mischief returns a racer's next message: mostly legal, and sometimes a probe of the stock.
func mischief(tb *table, r *rand.Rand) Command {
	player := racers[r.IntN(len(racers))]
	position := tb.Member(player).game.Position()
	legal := append(position.Legal(), engine.Draw, engine.Undo)
	some := legal[r.IntN(len(legal))].String()
	switch roll := r.IntN(200); {
	case roll == 0:
		return act(player, protocol.Resign{})
	case roll < 20:
		return tb.move(player, fmt.Sprintf("draw w-t%d", 1+r.IntN(tb.Variant.Rules.Columns)))
	case roll < 40:
		return tb.move(player, "draw "+[]string{"w-f", "undo", "restart", "draw w-f", some}[r.IntN(5)])
	case roll < 45:
		return tb.move(player, "restart")
	case roll < 50:
		return joining(player)
	}
	return tb.move(player, some)
}

// withStockShuffledFrom runs f while every deal has its stock reordered from an index on.
func withStockShuffledFrom(from int, r *rand.Rand, f func()) {
	defer func() { layOut = engine.Deal }()
	layOut = func(rules engine.Rules, seed engine.Seed) engine.Layout {
		layout := engine.Deal(rules, seed)
		rest := layout.Stock[from:]
		r.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		return layout
	}
	f()
}

func asJSON(t testing.TB, v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// randomRace plays until the steps are done or the race is, and returns the commands that left it running.
func randomRace(tb *table, r *rand.Rand, steps int, after func()) (commands []Command) {
	for range steps {
		c := mischief(tb, r)
		if _ = tb.try(c); tb.Phase != protocol.Racing {
			break
		}
		commands = append(commands, c)
		after()
	}
	return commands
}

func randomChoices(seed int, preset protocol.Preset) protocol.Choices {
	return protocol.Choices{Variant: &engine.Variants()[seed%len(engine.Variants())].ID, Preset: &preset}
}

// withFairBoards chooses fair boards under full undo for every other seed, and leaves them to the strict preset otherwise.
func withFairBoards(seed int, c protocol.Choices) protocol.Choices {
	if c.Preset = new(protocol.Strict); seed%2 == 1 {
		c.Preset, c.Boards = new(protocol.Friendly), new(protocol.FairBoards)
	}
	return c
}

func TestReorderingUndrawnCardsChangesNothingThatIsSent(t *testing.T) {
	for seed := range 28 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		choices := randomChoices(seed, []protocol.Preset{protocol.Friendly, protocol.Strict}[seed%2])
		var sent [2][]string
		note := func(world int, tb *table) {
			sent[world] = append(sent[world], asJSON(t, []any{everything(tb.State, tb.now), tb.replies[len(tb.replies)-1]}))
		}

		tb, drawn := racing(t, choices, racers...), 0
		commands := randomRace(tb, r, 40, func() { note(0, tb) })
		for _, m := range tb.Members {
			drawn = max(drawn, m.game.Seen())
		}
		tb.checkLog()
		withStockShuffledFrom(drawn, r, func() {
			other := racing(t, choices, racers...)
			if other.dealt.Position() == tb.dealt.Position() {
				t.Fatalf("seed %d: the two worlds have one stock", seed)
			}
			for _, c := range commands {
				_ = other.try(c)
				note(1, other)
			}
		})
		if !slices.Equal(sent[0], sent[1]) {
			t.Fatalf("seed %d: what is sent depends on a card past the %d drawn", seed, drawn)
		}
	}
}

// A racer who is ahead plays other cards in the other world, so there only the
// log up to each racer's draw of an unfair card is the same. That must be all
// that a spectator's boards depend on.
func TestFairBoardsDependOnNoCardThatARacerStillPlayingHasNotDrawn(t *testing.T) {
	boards := func(tb *table) (all []protocol.Watched) {
		for _, m := range tb.Members {
			all = append(all, tb.Watched(m))
		}
		return all
	}
	var held [2]int
	for seed := range 84 {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		choices := withFairBoards(seed, randomChoices(seed/2, ""))
		tb := racing(t, choices, racers...)
		var want []protocol.Watched
		var fair int
		commands := randomRace(tb, r, 20+r.IntN(150), func() {
			want, fair = boards(tb), 1000
			for _, p := range tb.view().Players {
				if p.Outcome == "" {
					fair = min(fair, tb.Member(p.ID).game.Seen())
				}
			}
		})
		withStockShuffledFrom(fair, r, func() {
			other := racing(t, choices, racers...)
			for _, c := range commands {
				if play, ok := c.(Play); ok {
					play.Seq = other.Member(play.Player).Seq + 1
					c = play
				}
				_ = other.try(c)
			}
			if got := boards(other); asJSON(t, got) != asJSON(t, want) {
				t.Fatalf("seed %d: with %d cards fair, a spectator sees\n%+v\nor\n%+v", seed, fair, want, got)
			}
			for _, shown := range forSpectators(other.State, other.now) {
				if record, ok := shown.(engine.Record); ok && record.Moves != nil {
					t.Fatalf("seed %d: a record is out while the race runs", seed)
				}
			}
		})
		held[seed%2] += len(slices.DeleteFunc(want, func(w protocol.Watched) bool { return !w.Held }))
	}
	if min(held[0], held[1]) < 42 {
		t.Errorf("only %d boards were held under each undo rule, which proves little", held)
	}
}

func TestAHeldBoardMovesOnWhenTheSlowestRacerDrawsOrStops(t *testing.T) {
	tb := racing(t, strict, "ann", "ben")
	tb.play("ann", "t2-f", "draw draw", "t2-f")
	want := func(stock, column int, held bool) {
		t.Helper()
		if w := tb.Watched(tb.Member("ann")); w.Board.Stock != stock || len(w.Board.Tableau[1]) != column || w.Held != held {
			t.Fatalf("a spectator sees %+v", w)
		}
	}
	want(64, 4, true)
	if tb.view().Players[0].Home != 2 || tb.MayWatch(Viewer{Player: "ben"}, tb.now) == nil {
		t.Error("progress should be live, and a racer should see no board")
	}
	tb.play("ben", "draw")
	want(63, 4, true)
	tb.must(act("ben", protocol.Resign{}))
	want(62, 3, false)
}

func TestASealedDealStaysSecretPastTheFinish(t *testing.T) {
	setup := SoloSetup(engine.Variants()[0], nil)
	tb := &table{State: &State{}, t: t, now: 1000}
	setup.SealedUntil = tb.now + time.Hour.Milliseconds()
	tb.must(Open{Setup: setup, Deal: &Deal{Seed: aces, Salt: "salt"}, Host: person("ann"), Start: true}, joining("ann"))
	tb.play("ann", "t2-f", "draw")
	tb.must(act("ann", protocol.Resign{}))
	tb.refuses(act("ann", protocol.Rematch{SameDeal: true}), protocol.Forbidden)

	carryOn, err := CarryOn(tb.result, "ann", tb.now)
	if err != nil {
		t.Fatal(err)
	}
	carryOn.Host = person("ann")
	practice := &table{State: &State{}, t: t, now: tb.now}
	practice.must(carryOn, joining("ann"), act("ann", protocol.Resign{}))

	for _, tb := range []*table{tb, practice} {
		open := func() []bool {
			_, ghost := AgainstGhost(tb.result, "ann", tb.now)
			_, point := PlayFrom(tb.result, "ann", 1, tb.now)
			_, record := tb.result.Record("ann", tb.now)
			_, replay := tb.result.Replay(false, tb.now)
			return []bool{tb.view().Seed != "", tb.result.View(false, tb.now).Seed != "", ghost == nil, point == nil, record == nil, replay == nil, tb.MayWatch(Viewer{}, tb.now) == nil}
		}
		if slices.Contains(open(), true) || tb.Settings.Hints && tb == practice {
			t.Errorf("before the seal ends, these are open: %v", open())
		}
		if tb.wait(time.Hour); slices.Contains(open(), false) {
			t.Errorf("after the seal ends, these are open: %v", open())
		}
	}
}
