// Package race is a room as a pure state machine. Each race of a room is a log
// of entries, and a State is the fold of that log: Decide turns a command into
// entries, and Apply folds stored ones. Nothing here does I/O, reads a clock or
// draws a random number. Times are Unix milliseconds.
package race

import (
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// State is a room at one point of its log. It never changes once it has been
// returned, so any goroutine may read it. The zero State is a room not yet opened.
type State struct {
	Code      string
	WatchCode string
	Race      int
	Setup
	Phase protocol.Phase
	// Night is nil unless the room is a match night's. Its own record last changed at nightVersion, and was stored at nightStoredVersion.
	Night                            *Night
	nightVersion, nightStoredVersion int
	// Owner gets the host's role back on returning.
	Owner, Host string
	Members     []*Member
	banned      []string
	departed    keptScores
	// followsRivals means that the last race had several racers, and startedWithRivals that this one had at its countdown.
	followsRivals, startedWithRivals bool
	// botsAlone means that the host started this race with no person in it, so its bots keep it open.
	botsAlone bool
	// places is shared between States, so it is copied before any change.
	places []placing

	// deal stays unexported so that a seed leaves only by way of view.go.
	deal  *Deal
	dealt *engine.Game
	// line is kept only for head starts. The solver has failed on dealsTried deals
	// since the start was asked for, and last had one called off at unsolvedAt and unsolvedVersion.
	line                        *Line
	dealsTried, unsolvedVersion int
	unsolvedAt                  int64

	// Version counts entries. RoomVersion is the last that changed more than a
	// board or a count.
	Version, RoomVersion int
	// At is the time of the last entry.
	At int64

	OpenedAt, calledAt int64
	DealAt, EndedAt    int64
	endReason          protocol.Reason
	// filledAt is when a quick match seated the bots that it has.
	filledAt int64
	// lastDoneAt is when a person last finished, resigned or left.
	lastDoneAt, firstClearAt int64
	// addedMs is the time that the host added, of which addedToCallMs since the first clear.
	addedMs, addedToCallMs int64
	turns, lateChanges     int
	// outages are in order, and don't overlap.
	outages []Outage

	// format is the stored format that the log needs.
	format int
	// final is the State at the finish, from which the Result is made. A restored room has none.
	final *State
	// savedVersion is the Version at which the finished room was last saved, and
	// changedVersion the last that changed what is saved: see saved.go.
	savedVersion, changedVersion int
	again                        *againAsked
	// Closed means that the room goes on in the next race's log.
	Closed bool

	// base is the Version at which this State was copied from another. It shares the members not edited since.
	base int
}

// Member is a player or bot in the room.
type Member struct {
	ID, Name string
	Bot      protocol.Difficulty
	// Playing means that the member is in this race. SittingOut is their wish to stay out of races.
	Playing, SittingOut bool
	// Left marks a racer who is gone, but keeps a place in the standings.
	Left  bool
	ready bool
	// program is only a label: in every rule, a program is a person.
	program bool

	// Conn is the one connection that may act for the member, and Server holds it.
	Conn, Server string
	Online       bool
	// warned is set while the member has an idle warning.
	warned bool
	// dismissed is set while the member has to leave once their round is over.
	dismissed bool
	// slot is where in State.places the member is, from 1.
	slot int32
	// Since is when Online last changed.
	Since int64

	wins, points int
	handicap     handicap
	form         form
	run
	// CountVersion is the last change of the count.
	CountVersion int

	Outcome protocol.Outcome
	reason  protocol.Reason
	hints   int
	// lastHint leads to the positions in which hints were taken.
	lastHint *takenHint
	movedAt  int64
	// wish is set while the member wants bots in a quick match that nobody else comes to.
	wish *botsWish
	// plan is what a bot will play next.
	plan []engine.Move

	// edited is the Version at which this copy of the member was made.
	edited int
}

// Member returns the member with an id, or nil.
func (s *State) Member(id string) *Member {
	if i := s.index(id); i >= 0 {
		return s.Members[i]
	}
	return nil
}

func (s *State) index(id string) int {
	return slices.IndexFunc(s.Members, func(m *Member) bool { return m.ID == id })
}

func (s *State) count(is func(*Member) bool) int {
	n := 0
	for _, m := range s.Members {
		if is(m) {
			n++
		}
	}
	return n
}

// fork returns a State to apply entries to. It shares members with s until edit copies them.
func (s *State) fork() *State {
	next := *s
	next.Members = slices.Clone(s.Members)
	next.base = s.Version
	return &next
}

func (s *State) edit(i int) *Member {
	if s.Members[i].edited <= s.base {
		m := *s.Members[i]
		m.edited = s.Version
		s.Members[i] = &m
	}
	return s.Members[i]
}

// dealtOut reports whether the players have their cards.
func (s *State) dealtOut() bool { return s.Phase == protocol.Racing || s.Phase == protocol.Finished }

func (m *Member) person() Person { return Person{m.ID, m.Name, m.program} }

func (m *Member) human() bool      { return m.Bot == "" }
func (m *Member) racer() bool      { return m.Playing }
func (m *Member) humanRacer() bool { return m.Playing && m.human() }

// waiting is true of someone who came too late for this race, and plays the next.
func (m *Member) waiting() bool { return !m.Playing && !m.SittingOut }

// stillPlaying is true of those who keep a race open and hold fair boards back.
func (m *Member) stillPlaying() bool { return m.humanRacer() && m.Outcome == "" }

// allDone reports whether nobody keeps a running race open.
func (s *State) allDone() bool {
	return !slices.ContainsFunc(s.Members, func(m *Member) bool { return m.stillPlaying() || s.botsAlone && s.racing(m) })
}
