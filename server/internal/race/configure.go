package race

import (
	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// maxLateChanges bounds changes of rules in mid-game, as each replays every move.
const maxLateChanges = 30

// Configure is an Act with a protocol.Configure, whose replay of a running game has been done beforehand.
type Configure struct {
	Act
	// Replay is what State.ReplayFor returned. If it is nil or the game has moved on since, deciding replays the game itself.
	Replay *Replay
}

func (c Configure) decide(d *draft) error {
	d.replay = c.Replay
	return c.Act.decide(d)
}

func (d *draft) configure(c protocol.Choices) error {
	if d.Public || d.SealedUntil != 0 {
		return protocol.Forbidden.Errorf("This room's settings are fixed.")
	}
	if d.nightOver() {
		return errNightOver
	}
	setup, err := d.with(c)
	if err == nil && d.Night != nil {
		err = setup.suitsNight()
	}
	if err != nil {
		return err
	}
	if setup.Variant != d.Variant || !sameSeed(setup.Seed, d.Seed) {
		setup.PracticeOf = ""
	}
	if taken := d.seatsTaken(); setup.Settings.Seats < taken {
		return protocol.BadRequest.Errorf("%d seats are taken, so the room can't have %d.", taken, setup.Settings.Seats)
	}
	if d.Phase != protocol.Lobby {
		if err := d.allowsLate(setup); err != nil {
			return err
		}
	}
	if err := d.allowsHandicaps(setup); err != nil {
		return err
	}
	replay := d.replayUnder(setup.Variant.Rules, d.replay)
	if replay != nil && replay.err != nil {
		return replay.err
	}
	if t := setup.Settings; t.HintsEach > 0 || t.StartHome > 0 || t.EvenOut || t.Boards != "" {
		d.require(resultsFormat)
	}
	was := d.Setup
	d.emit(configured{setup, replay})
	d.followSettings(was)
	return nil
}

// allowsLate checks a change that comes after the start, apart from whether the moves stay legal.
func (s *State) allowsLate(setup Setup) error {
	rest := setup.Settings
	rest.Locked, rest.SpectatorChat = s.Settings.Locked, s.Settings.SpectatorChat
	switch {
	case rest.View(false) != s.Settings.View(false) || !sameSeed(setup.Seed, s.Seed):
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
	return nil
}

var errStarted = protocol.WrongPhase.Errorf("That can change only in the lobby, before a race.")

func sameSeed(a, b *engine.Seed) bool { return a == b || a != nil && b != nil && *a == *b }

type configured struct {
	Setup Setup `json:"setup"`
	// replay is at hand only for the server that writes the entry.
	replay *Replay
}

func (configured) kind() string { return "configured" }

func (e configured) apply(s *State) error {
	was, replay := s.Setup, s.replayUnder(e.Setup.Variant.Rules, e.replay)
	s.Setup, s.nightVersion = e.Setup, s.Version
	if err := s.wellFormed(); err != nil {
		return err
	}
	if s.Phase == protocol.Lobby {
		if s.Variant.Rules != was.Variant.Rules || !sameSeed(s.Seed, was.Seed) || s.Seed == nil && s.Order() != was.Order() {
			s.deal, s.line, s.Ghosts = s.chosen(), nil, nil
		}
		s.unsolvedVersion = 0
		return nil
	}
	if replay == nil {
		return nil
	} else if replay.err != nil {
		return replay.err
	}
	s.lateChanges++
	s.deal, s.dealt = &Deal{Seed: s.deal.Seed, Salt: s.deal.Salt}, replay.dealt
	for i, game := range replay.games {
		s.edit(i).game = game
	}
	return nil
}
