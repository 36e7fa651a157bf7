package race

import (
	"fmt"

	"fortyrace/server/protocol"
)

// Command is something asked of a room.
type Command interface {
	// decide emits the command's entries, or refuses it having emitted none.
	decide(d *draft) error
}

// ErrNoRoom refuses every command but an opening to a room that isn't open.
var ErrNoRoom = protocol.NotFound.Errorf("There is no room with that code. Check it, or ask for a new link: old rooms expire.")

// Decide returns the entries that a command leads to, and the State after
// them. Overdue transitions come first, so there may be entries even when the
// command is refused. A refusal is a protocol.Error. A Closed room takes no
// commands: they go to its Successor.
func Decide(s *State, c Command, now int64) (*State, []Entry, error) {
	d := draft{State: s, from: s, now: max(now, s.At)}
	switch c.(type) {
	case Open, opened:
	default:
		if s.Phase == "" {
			return s, nil, ErrNoRoom
		}
	}
	d.catchUp()
	refusal := c.decide(&d)
	if d.catchUp(); d.closesAt() != 0 && d.closesAt() <= d.now {
		d.emitAt(d.closesAt(), next{})
	}
	return d.State, d.entries, refusal
}

// Apply returns the State after some entries, or says why they can't follow it.
func Apply(s *State, entries []Entry) (*State, error) {
	s = s.fork()
	for _, e := range entries {
		if err := s.apply(e); err != nil {
			return nil, fmt.Errorf("entry %d: %w", s.Version, err)
		}
	}
	return s, nil
}

// draft is a decision being made: each entry is applied as it is emitted.
type draft struct {
	*State
	from    *State
	now     int64
	entries []Entry
	// replay came with a Configure.
	replay *Replay
}

func (d *draft) emit(e event) { d.emitAt(d.now, e) }

func (d *draft) emitAt(at int64, e event) {
	if d.State == d.from {
		d.State = d.fork()
	}
	entry := Entry{at: max(at, d.At), event: e}
	if err := d.apply(entry); err != nil {
		panic(fmt.Errorf("race: decided on a %s entry that can't be applied: %w", e.kind(), err))
	}
	d.entries = append(d.entries, entry)
}

// catchUp takes every transition that is due, each at its own time. Closing the log isn't one, as no command could follow it.
func (d *draft) catchUp() {
	for next := d.deadline(); next.take != nil && next.at <= d.now; next = d.deadline() {
		d.emitAt(next.at, next.take(d.State, next.member))
	}
}

// Tick only takes the transitions that are due.
type Tick struct{}

func (Tick) decide(*draft) error { return nil }
