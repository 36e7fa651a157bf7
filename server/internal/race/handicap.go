package race

import (
	"fmt"

	"fortyrace/server/protocol"
)

// handicap is a member's own head start, if Set. It is a stored format: never change or reuse a number in its tags.
type handicap struct {
	Set  bool `json:"set,omitempty" cbor:"1,keyasint,omitempty"`
	Home int  `json:"home,omitempty" cbor:"2,keyasint,omitempty"`
	// Evened marks one that was proposed, and so follows the room's settings.
	Evened bool `json:"evened,omitempty" cbor:"3,keyasint,omitempty"`
}

// startOf returns the head start with which a member would be dealt in.
func (s *State) startOf(m *Member) int {
	if m.handicap.Set {
		return m.handicap.Home
	}
	return s.Settings.StartHome
}

// shownStart is the head start of a member's game, or else of their next one.
func (s *State) shownStart(m *Member) int {
	if m.Playing && s.dealtOut() {
		home, _ := m.started()
		return home
	}
	return s.startOf(m)
}

func (s *State) mayHandicap() error {
	switch {
	case s.Public || s.SealedUntil != 0:
		return protocol.Forbidden.Errorf("In this room, everyone starts alike.")
	case s.Phase != protocol.Lobby:
		return errStarted
	}
	return nil
}

func (d *draft) setHandicap(asked protocol.Handicap) error {
	if err := d.mayHandicap(); err != nil {
		return err
	}
	m := d.Member(asked.Player)
	if m == nil {
		return protocol.NotFound.Errorf("That player isn't in this room.")
	}
	var h handicap
	if asked.StartHome != nil {
		h = handicap{Set: true, Home: *asked.StartHome}
	}
	if err := d.allowsStart("A head start", h.Home); err != nil {
		return err
	}
	d.changeHandicaps(map[string]handicap{m.ID: h})
	return nil
}

// allowsHandicaps checks the head starts that the host gave against a new setup.
func (s *State) allowsHandicaps(setup Setup) error {
	for _, m := range s.Members {
		if m.handicap.Set && !m.handicap.Evened && m.handicap.Home >= setup.Goal() {
			return setup.allowsStart(fmt.Sprintf("%s’s head start", s.Label(m.ID)), m.handicap.Home)
		}
	}
	return nil
}

func (d *draft) evenOut() error {
	if err := d.mayHandicap(); err != nil {
		return err
	}
	if d.proposals() == nil {
		return protocol.WrongPhase.Errorf("Evening out goes by earlier races, and no two of these players have raced here yet.")
	}
	d.takeProposals(true)
	return nil
}

// followSettings brings the proposed head starts up to date with a change of setup in the lobby.
func (d *draft) followSettings(was Setup) {
	switch on := d.Settings.EvenOut; {
	case was.Settings.EvenOut && !on:
		changes := map[string]handicap{}
		for _, m := range d.Members {
			if m.handicap.Evened {
				changes[m.ID] = handicap{}
			}
		}
		d.changeHandicaps(changes)
	case on && !was.Settings.EvenOut:
		d.takeProposals(true)
	case d.Goal() != was.Goal() || d.Settings.StartHome != was.Settings.StartHome:
		d.takeProposals(false)
	}
}

// takeProposals gives members their proposed head starts. It replaces those that the host chose only if told to.
func (d *draft) takeProposals(everyone bool) {
	proposals, changes := d.proposals(), map[string]handicap{}
	for _, m := range d.Members {
		if home, proposed := proposals[m.ID]; proposed && (everyone || m.handicap.Evened) {
			changes[m.ID] = handicap{Set: true, Home: home, Evened: true}
		} else if m.handicap.Evened {
			changes[m.ID] = handicap{}
		}
	}
	d.changeHandicaps(changes)
}

// changeHandicaps logs those of the changes that change anything.
func (d *draft) changeHandicaps(changes map[string]handicap) {
	for _, m := range d.Members {
		if changes[m.ID] == m.handicap {
			delete(changes, m.ID)
		}
	}
	if len(changes) > 0 {
		d.require(resultsFormat)
		d.emit(handicapped{changes})
	}
}

// handicapped holds the head starts themselves, so a log means the same however a later version proposes them.
type handicapped struct {
	Players map[string]handicap `json:"players"`
}

func (handicapped) kind() string { return "handicapped" }

func (e handicapped) apply(s *State) error {
	for id, h := range e.Players {
		if err := s.change(id, func(m *Member) { m.handicap = h }); err != nil {
			return err
		}
	}
	return s.expect(protocol.Lobby)
}
