package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Deal is a race's seed, and what is known about it.
type Deal = result.Deal

// Order is the kind of deal that a room wants.
type Order struct {
	Rules      engine.Rules
	Proven     bool
	Difficulty protocol.Difficulty
	// Solo asks for a known deal with a seed of at most nine digits.
	Solo bool
}

// Order returns the kind of deal to draw for this setup.
func (s Setup) Order() Order {
	o := Order{Rules: s.Variant.Rules, Proven: s.Settings.Proven || s.Settings.StartHome > 0, Solo: s.Solo()}
	if o.Proven {
		o.Difficulty = s.Settings.Difficulty
	}
	return o
}

// chosen returns the deal of a chosen seed, or nil.
func (s Setup) chosen() *Deal {
	if s.Seed == nil {
		return nil
	}
	return &Deal{Seed: *s.Seed}
}

// layOut is a variable so that tests can reorder the cards that nobody has drawn.
var layOut = engine.Deal

func newGame(rules engine.Rules, seed engine.Seed) (*engine.Game, error) {
	game, err := engine.NewGame(rules, layOut(rules, seed))
	return &game, err
}
