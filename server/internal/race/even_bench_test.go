package race

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/protocol"
)

const (
	evenings, racesAnEvening = 200, 10
	firstSeed                = 1_000_000
)

var strengths = []protocol.Difficulty{protocol.Easy, protocol.Medium, protocol.Hard}

// BenchmarkEvenItOut reports the percentage of races that each bot wins, over evenings in a default room. It takes a few minutes.
func BenchmarkEvenItOut(b *testing.B) {
	sim := newSimulation(b.Context(), firstSeed)
	for _, evenOut := range []bool{false, true} {
		b.Run(map[bool]string{false: "level", true: "evened"}[evenOut], func(b *testing.B) {
			var shares map[protocol.Difficulty]float64
			for b.Loop() {
				shares = sim.shares(b, protocol.Choices{EvenOut: &evenOut})
			}
			for strength, share := range shares {
				b.ReportMetric(share, "%"+string(strength))
			}
			if evenOut && (shares[protocol.Easy] < 20 || shares[protocol.Hard] > 50) {
				b.Errorf("the weakest should win at least 20%% and the strongest at most 50%%: %v", shares)
			}
		})
	}
}

// simulation runs real rooms on a clock of its own. A bot plays one position the same way every time, so each game is thought out once.
type simulation struct {
	deals []Supply
	games map[simulatedGame][]engine.Move
}

type simulatedGame struct {
	Seed      engine.Seed
	Bot       protocol.Difficulty
	StartHome int
}

// newSimulation proves a deal for each race, as the pool does.
func newSimulation(ctx context.Context, seed engine.Seed) *simulation {
	sim, rules := &simulation{games: map[simulatedGame][]engine.Move{}}, engine.Variants()[0].Rules
	for ; len(sim.deals) < evenings*racesAnEvening; seed++ {
		if moves, won := solver.Prove(ctx, must(newGame(rules, seed)).Position(), nil); won {
			sim.deals = append(sim.deals, Supply{Deal: Deal{Seed: seed}, Line: NewLine(rules, seed, moves)})
		}
	}
	return sim
}

// game returns all of a bot's plans as one.
func (sim *simulation) game(ctx context.Context, seed engine.Seed, bot *Member) []engine.Move {
	key := simulatedGame{seed, bot.Bot, bot.openingBest}
	moves, played := sim.games[key]
	for game := bot.Game(); !played; {
		plan := solver.Plan(ctx, game.Position(), game.Seen(), solver.Strength(1+slices.Index(strengths, bot.Bot)))
		for _, move := range plan {
			_ = game.Play(move) // The room checks it.
		}
		moves, played = append(moves, plan...), len(plan) == 0
	}
	sim.games[key] = moves
	return moves
}

// shares plays evenings of races between the three bots. The host keeps each race open, and never moves.
func (sim *simulation) shares(t testing.TB, c protocol.Choices) map[protocol.Difficulty]float64 {
	r, shares := rand.New(rand.NewPCG(1, 2)), map[protocol.Difficulty]float64{}
	for deals := range slices.Chunk(sim.deals, racesAnEvening) {
		tb := newTable(t, choose(t, c), "ann")
		for _, strength := range strengths {
			tb.now += r.Int64N(1000) // A bot's pace varies with the times in the log.
			tb.must(act("ann", protocol.AddBot{Strength: strength}))
		}
		for _, deal := range deals {
			sim.race(tb, deal)
			shares[tb.view().Standings[0].Bot] += 100 / float64(len(sim.deals))
			_ = tb.decide(Saved{tb.Race, tb.Version})
			_ = tb.decide(act("ann", protocol.Rematch{Lobby: true}))
			successor := tb.Successor()
			tb.State, tb.log = &State{}, nil
			tb.must(successor)
		}
	}
	return shares
}

func (sim *simulation) race(tb *table, deal Supply) {
	deal.Order = tb.Order()
	_ = tb.decide(starts)
	_ = tb.decide(deal)
	for tb.Phase != protocol.Finished {
		for _, task := range tb.Tasks(tb.now) {
			bot := tb.Member(task.Bot)
			plan := Plan{Bot: bot.ID, Race: tb.Race, Seq: bot.Seq}
			if bot.Seq == 0 {
				plan.Moves = sim.game(tb.t.Context(), deal.Deal.Seed, bot)
			}
			_ = tb.decide(plan)
		}
		tb.now = max(tb.now, tb.Due(tb.now))
		tb.State, _, _ = Decide(tb.State, Tick{}, tb.now)
	}
}
