package race

import (
	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// maxLateChanges bounds changes of rules in mid-game, as each replays every move.
const maxLateChanges = 30

func (d *draft) configure(c protocol.Choices) error {
	if d.Public || d.SealedUntil != 0 {
		return protocol.Forbidden.Errorf("This room's settings are fixed.")
	}
	setup, err := d.with(c)
	if err != nil {
		return err
	}
	if taken := d.seatsTaken(); setup.Settings.Seats < taken {
		return protocol.BadRequest.Errorf("%d seats are taken, so the room can't have %d.", taken, setup.Settings.Seats)
	}
	if d.Phase != protocol.Lobby {
		if err := d.allowsLate(setup); err != nil {
			return err
		}
	}
	d.emit(configured{setup})
	return nil
}

// allowsLate checks a change that comes after the start.
func (s *State) allowsLate(setup Setup) error {
	rest := setup.Settings
	rest.Locked, rest.SpectatorChat = s.Settings.Locked, s.Settings.SpectatorChat
	switch {
	case rest != s.Settings || !sameSeed(setup.Seed, s.Seed):
		return errStarted
	case setup.Variant == s.Variant:
		return nil
	case !s.Solo() || s.Phase != protocol.Racing || s.strict():
		return errStarted
	}
	if s.lateChanges >= maxLateChanges {
		return protocol.TooLarge.Errorf("A game's rules can change at most %d times. They can apply from the next deal.", maxLateChanges)
	}
	was, now := s.Variant.Rules, setup.Variant.Rules
	if now.Decks != was.Decks || now.Columns != was.Columns || now.Rows != was.Rows {
		return protocol.WrongPhase.Errorf("Decks and layout change with the next deal.")
	}
	return s.fork().replayUnder(now)
}

var errStarted = protocol.WrongPhase.Errorf("That can change only in the lobby, before a race.")

func sameSeed(a, b *engine.Seed) bool { return a == b || a != nil && b != nil && *a == *b }

// replayUnder rebuilds the games under other rules. Undone moves count too, so that records stay valid.
func (s *State) replayUnder(rules engine.Rules) (err error) {
	if s.dealt, err = newGame(rules, s.deal.Seed); err != nil {
		return err
	}
	for i, m := range s.Members {
		game := *s.dealt
		for t := range m.turns() {
			for _, move := range t.Moves {
				if game.Play(move) != nil {
					return protocol.IllegalMove.Errorf("A move of this game, %s, isn't legal under those rules. They can apply from the next deal.", move)
				}
			}
		}
		replayed := *m
		replayed.game, s.Members[i] = game, &replayed
	}
	return nil
}

type configured struct {
	Setup Setup `json:"setup"`
}

func (configured) kind() string { return "configured" }

func (e configured) apply(s *State) error {
	was := s.Setup
	s.Setup = e.Setup
	if err := s.wellFormed(); err != nil {
		return err
	}
	otherRules := s.Variant.Rules != was.Variant.Rules
	if s.Phase == protocol.Lobby {
		if otherRules || !sameSeed(s.Seed, was.Seed) || s.Seed == nil && s.Order() != was.Order() {
			s.deal, s.Ghosts = s.chosen(), nil
		}
		return nil
	}
	if !otherRules {
		return nil
	}
	s.lateChanges++
	s.deal = &Deal{Seed: s.deal.Seed, Salt: s.deal.Salt}
	return s.replayUnder(s.Variant.Rules)
}
