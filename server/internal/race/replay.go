package race

import (
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Replay is a room's games played again under other rules. Undone moves count too, so that records stay valid.
type Replay struct {
	// rules, seed and members are what it was made from.
	rules   engine.Rules
	seed    engine.Seed
	members []*Member

	dealt *engine.Game
	games []engine.Game
	// err says why the games can't be had under the rules.
	err error
}

// ReplayFor does the long part of a change of rules in mid-game, on the caller's goroutine. It returns nil if there is none.
func (s *State) ReplayFor(c protocol.Choices) *Replay {
	setup, err := s.with(c)
	if err != nil || s.allowsLate(setup) != nil {
		return nil
	}
	return s.replayUnder(setup.Variant.Rules, nil)
}

// replayUnder returns the earlier Replay if that still holds, and nil if the rules change no game.
func (s *State) replayUnder(rules engine.Rules, earlier *Replay) *Replay {
	if s.Phase == protocol.Lobby || rules == s.Variant.Rules {
		return nil
	}
	if earlier != nil && earlier.rules == rules && earlier.seed == s.deal.Seed && slices.EqualFunc(earlier.members, s.Members, sameTurns) {
		return earlier
	}
	r := &Replay{rules: rules, seed: s.deal.Seed, members: slices.Clone(s.Members)}
	r.err = r.play()
	return r
}

func sameTurns(a, b *Member) bool { return a.history == b.history }

func (r *Replay) play() (err error) {
	if r.dealt, err = newGame(r.rules, r.seed); err != nil {
		return err
	}
	for _, m := range r.members {
		game := *r.dealt
		for _, t := range m.record() {
			for _, move := range t.Moves {
				if game.Play(move) != nil {
					return protocol.IllegalMove.Errorf("A move of this game, %s, isn't legal under those rules. They can apply from the next deal.", move)
				}
			}
		}
		r.games = append(r.games, game)
	}
	return nil
}
