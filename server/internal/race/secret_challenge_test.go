package race

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Two worlds have one attempt's room: its player's view may depend on the cards that they drew, and anyone else's on no card.
func TestWhatAChallengesAttemptSendsDependsOnNoCardThatItsReaderHasNotDrawn(t *testing.T) {
	for seed := range 14 {
		r := rand.New(rand.NewPCG(uint64(seed), 18))
		setup := SoloSetup(engine.Variants()[seed%len(engine.Variants())], nil)
		setup.Settings.Preset, setup.Settings.Hints = protocol.Strict, false
		setup.Challenge, setup.SealedUntil = result.ChallengeDeal{ID: "cup", Deal: 1}, result.Indefinitely
		begin := func() *table {
			tb := &table{State: &State{}, t: t, now: 1000}
			tb.must(Open{Setup: setup, Deal: &Deal{Seed: aces, Salt: "salt"}, Host: person("ann"), Start: true}, joining("ann"))
			return tb
		}
		var own, others [2][]string
		note := func(world int, tb *table) {
			own[world] = append(own[world], asJSON(t, []any{tb.Welcome(Viewer{Player: "ann"}, tb.now), tb.replies[len(tb.replies)-1]}))
			shown := []any{tb.Welcome(Viewer{}, tb.now), tb.MayWatch(Viewer{}, tb.now) == nil}
			if finished, over := tb.Result(); over {
				_, replay := finished.Replay(false, tb.now)
				_, record := finished.Record("ann", tb.now)
				shown = append(shown, finished.View(false, tb.now), replay == nil, record == nil)
			}
			others[world] = append(others[world], asJSON(t, shown))
		}

		tb := begin()
		var commands []Command
		for range 30 {
			position := tb.Member("ann").game.Position()
			legal := append(position.Legal(), engine.Draw)
			commands = append(commands, tb.move("ann", legal[r.IntN(len(legal))].String()))
			_ = tb.try(commands[len(commands)-1])
			note(0, tb)
		}
		commands = append(commands, act("ann", protocol.Resign{}))
		tb.must(commands[30])
		note(0, tb)
		withStockShuffledFrom(tb.Member("ann").game.Seen(), r, func() {
			other := begin()
			for _, c := range commands {
				_ = other.try(c)
				note(1, other)
			}
		})
		if !slices.Equal(own[0], own[1]) || !slices.Equal(others[0], others[1]) {
			t.Fatalf("seed %d: what is sent depends on an undrawn card", seed)
		}
		for _, sent := range others[0] {
			if found := cardOrSeed.FindString(sent); found != "" {
				t.Fatalf("seed %d: a spectator is given %s in %s", seed, found, sent)
			}
		}
	}
}

// cardOrSeed also finds a true among the answers to "may I see it?", which stand in a list.
var cardOrSeed = regexp.MustCompile(`"[2-9TJQKA][CDHS]"|"seed"|"salt"|,true[,\]]`)
