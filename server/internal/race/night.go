package race

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"fortyrace/server/internal/points"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// A match night is a room whose races are its rounds. This file has what it is and how it scores, and night_clock.go when things happen.

const (
	// nightCountdown is long enough to come back from another tab, and to notice seats whose server has died.
	nightCountdown     = 10
	defaultBreak       = 60
	minBreak, maxBreak = 5, 30 * 60
	maxRoundLimit      = 60 * 60
	// startSlack lets "now" be asked for by a device whose clock is behind.
	startSlack = 5 * time.Minute
	// maxNightMoves bounds changes of time, as each rewrites the list of everyone who has a seat.
	maxNightMoves = 20
)

// Night is a stored format: never change or reuse a number in its tags. States share it, so it is copied before any change.
type Night struct {
	Plan  result.NightPlan `json:"plan" cbor:"1,keyasint"`
	Group string           `json:"group,omitempty" cbor:"2,keyasint,omitempty"`
	// Played counts the finished rounds. Entrants are those who played in any, and have no names, so that a deletion leaves none here.
	Played   int       `json:"played,omitempty" cbor:"3,keyasint,omitempty"`
	Entrants []Entrant `json:"entrants,omitempty" cbor:"4,keyasint,omitempty"`
	EndedAt  int64     `json:"endedAt,omitempty" cbor:"5,keyasint,omitempty"`
	// NamedAfter is the maker, if their name is in the night's. Unnamed takes its place once they are deleted.
	NamedAfter string `json:"namedAfter,omitempty" cbor:"6,keyasint,omitempty"`
	Unnamed    string `json:"unnamed,omitempty" cbor:"7,keyasint,omitempty"`
	// Moved counts the changes of its starting time.
	Moved int `json:"moved,omitempty" cbor:"8,keyasint,omitempty"`
}

// WithoutMaker returns a night that is NamedAfter someone as it is once they have been deleted.
func (n Night) WithoutMaker() Night {
	n.Plan.Name, n.NamedAfter, n.Unnamed = n.Unnamed, "", ""
	return n
}

// Entrant is a player's points, by the number of each round that they played.
type Entrant struct {
	Player string                `json:"player" cbor:"1,keyasint"`
	Rounds map[int]points.Points `json:"rounds" cbor:"2,keyasint"`
}

// Over reports whether the table is final.
func (n *Night) Over() bool { return n.EndedAt != 0 }

func (n *Night) entrant(player string) int {
	return slices.IndexFunc(n.Entrants, func(e Entrant) bool { return e.Player == player })
}

// OpenNight returns the opening of a match night, whose name is already clean.
func OpenNight(asked protocol.NewNight, now int64) (Open, error) {
	if asked.CountdownSeconds == nil {
		asked.CountdownSeconds = new(nightCountdown)
	}
	setup, err := NewSetup(asked.Choices)
	switch {
	case err != nil:
		return Open{}, err
	case asked.MembersOnly && asked.Group == "":
		return Open{}, protocol.BadRequest.Errorf("A night for members only needs a group.")
	}
	plan := result.NightPlan{
		Name: asked.Name, StartsAt: max(asked.StartsAt, now), Rounds: asked.Rounds,
		BreakSeconds: cmp.Or(asked.BreakSeconds, defaultBreak), MembersOnly: asked.MembersOnly,
	}
	return Open{Setup: setup, Night: &Night{Plan: plan, Group: asked.Group}}, cmp.Or(
		checkStart(asked.StartsAt, now),
		within("The number of rounds", plan.Rounds, 1, protocol.MaxNightRounds),
		within("The break in seconds", plan.BreakSeconds, minBreak, maxBreak),
		setup.suitsNight(),
	)
}

func checkStart(startsAt, now int64) error {
	switch {
	case startsAt < now-startSlack.Milliseconds():
		return protocol.BadRequest.Errorf("That starting time has passed. Choose one that is still to come.")
	case startsAt > now+protocol.MaxNightDays*(24*time.Hour).Milliseconds():
		return protocol.BadRequest.Errorf("A match night can start at most %d days from now.", protocol.MaxNightDays)
	}
	return nil
}

func (s Setup) suitsNight() error {
	switch {
	case s.Solo():
		return protocol.BadRequest.Errorf("A match night needs at least two seats.")
	case s.Seed != nil:
		return protocol.BadRequest.Errorf("A match night draws a new deal for each round, so its deal can't be chosen.")
	case s.Settings.LimitSeconds == 0 || s.Settings.LimitSeconds > maxRoundLimit:
		return protocol.BadRequest.Errorf("A match night's rounds need a time limit, of at most %d minutes.", maxRoundLimit/60)
	}
	return nil
}

var (
	errNotNight  = protocol.BadRequest.Errorf("This room isn't a match night.")
	errNightOver = protocol.WrongPhase.Errorf("This match night is over.")
)

func (s *State) nightOver() bool { return s.Night != nil && s.Night.Over() }

// tableFull keeps a newcomer out once the table, with everyone who may yet play, has as many rows as a room has members.
func (s *State) tableFull(player string) bool {
	n := s.Night
	if n == nil || n.entrant(player) >= 0 {
		return false
	}
	return len(n.Entrants)+s.count(func(m *Member) bool { return n.entrant(m.ID) < 0 }) >= maxMembers
}

// tookPart leaves out someone who was dealt in, but neither moved nor chose to finish: nobody scores by beating an empty chair.
func (m *Member) tookPart() bool {
	return m.Playing && (m.Seq > 0 || m.Outcome == protocol.Resigned && m.reason == "")
}

// scoreRound adds a race that has just ended to the night's table.
func (s *State) scoreRound() {
	field := slices.DeleteFunc(slices.Clone(s.Members), func(m *Member) bool { return !m.tookPart() })
	slices.SortFunc(field, func(a, b *Member) int { return s.place(a) - s.place(b) })
	n := *s.Night
	n.Played, n.Entrants = s.Race, slices.Clone(n.Entrants)
	for i, share := range points.Shares(field, func(a, b *Member) bool { return a.best == b.best && a.bestMs == b.bestMs }) {
		rounds := map[int]points.Points{s.Race: share}
		if at := n.entrant(field[i].ID); at < 0 {
			n.Entrants = append(n.Entrants, Entrant{field[i].ID, rounds})
		} else {
			maps.Copy(rounds, n.Entrants[at].Rounds)
			n.Entrants[at].Rounds = rounds
		}
	}
	if n.Played >= n.Plan.Rounds {
		n.EndedAt = s.At
	}
	s.Night = &n
}

func (d *draft) reschedule(startsAt int64) error {
	switch {
	case d.Night == nil:
		return errNotNight
	case d.Night.Over():
		return errNightOver
	case d.Race > 1 || d.Phase != protocol.Lobby || d.calledAt != 0:
		return protocol.WrongPhase.Errorf("The night has begun, so its time can't be changed.")
	case startsAt == d.Night.Plan.StartsAt:
		return nil
	case d.Night.Moved >= maxNightMoves:
		return protocol.TooLarge.Errorf("A night's time can change at most %d times. Call it off, and plan another.", maxNightMoves)
	}
	if err := checkStart(startsAt, d.now); err != nil {
		return err
	}
	d.emit(nightMoved{max(startsAt, d.now)})
	return nil
}

type nightMoved struct {
	StartsAt int64 `json:"startsAt"`
}

func (nightMoved) kind() string { return "night-moved" }

func (e nightMoved) apply(s *State) error {
	if s.Night == nil || s.Phase != protocol.Lobby {
		return errOutOfPlace
	}
	n := *s.Night
	n.Plan.StartsAt, n.Moved = e.StartsAt, n.Moved+1
	s.Night, s.nightVersion = &n, s.Version
	return nil
}

func (d *draft) endNight() error {
	switch {
	case d.Night == nil:
		return errNotNight
	case d.Night.Over():
	case d.Phase == protocol.Countdown || d.Phase == protocol.Racing:
		return protocol.WrongPhase.Errorf("The night can be ended once this round is over.")
	default:
		d.emit(nightEnded{})
	}
	return nil
}

// nightEnded makes the table final before the last round.
type nightEnded struct{}

func (nightEnded) kind() string { return "night-ended" }

func (nightEnded) apply(s *State) error {
	if s.Night == nil || s.Night.Over() {
		return errOutOfPlace
	}
	n := *s.Night
	n.EndedAt = s.At
	s.Night, s.calledAt, s.nightVersion = &n, 0, s.Version
	return nil
}

// NightStored records that a night's own record was stored as it stood at a version.
type NightStored struct{ Race, Version int }

func (c NightStored) decide(d *draft) error {
	if c.Race == d.Race && d.Night != nil && c.Version > d.nightStoredVersion && c.Version <= d.Version {
		d.emit(nightStored{c.Version})
	}
	return nil
}

type nightStored struct {
	Version int `json:"version"`
}

func (nightStored) kind() string { return "night-stored" }

func (e nightStored) apply(s *State) error {
	s.nightStoredVersion = e.Version
	return nil
}

// nightUnstored is false once the race is over, since saving the room stores the night too.
func (s *State) nightUnstored() bool {
	return s.Night != nil && s.Phase != protocol.Finished && s.nightVersion > s.nightStoredVersion
}

// nightInResult leaves out the night's name, which a deletion may change, as a result never does.
func (s *State) nightInResult() *result.NightPlan {
	if s.Night == nil {
		return nil
	}
	plan := s.Night.Plan
	plan.Name = ""
	return &plan
}

func (s *State) nightView() *protocol.RoomNight {
	if s.Night == nil {
		return nil
	}
	return &protocol.RoomNight{NightPlan: protocol.NightPlan(s.Night.Plan), NextRoundAt: s.breakEndsAt(), EndedAt: s.Night.EndedAt}
}
