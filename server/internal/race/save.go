package race

import (
	"time"

	"fortyrace/server/protocol"
)

// A finished room is saved apart from its log, without the moves, and again after each change. The log
// can then expire. If anyone comes back later, a new log of the same name begins with the saved room.

// LogGrace is how long a log lasts once its room has been saved, so that moves sent again still get their acks.
const LogGrace = time.Hour

// Saved reports whether the room could do without its log.
func (s *State) Saved() bool {
	return s.savedVersion > 0 && (s.savedVersion >= s.changedVersion || s.Closed)
}

// Saved records that a finished room was saved as it stood at a version, and that the archive has its result.
type Saved struct{ Race, Version int }

func (c Saved) decide(d *draft) error {
	if c.Race == d.Race && d.Phase == protocol.Finished && c.Version > d.savedVersion && c.Version <= d.Version {
		d.require(resultsFormat)
		d.emit(saved{c.Version})
	}
	return nil
}

type saved struct {
	Version int `json:"version"`
}

func (saved) kind() string { return "saved" }

func (e saved) apply(s *State) error {
	s.savedVersion = e.Version
	return s.expect(protocol.Finished)
}

// posted is format 1's mark that a race had reached the statistics. Such a race still needs saving.
type posted struct{}

func (posted) kind() string         { return "posted" }
func (posted) apply(s *State) error { return s.expect(protocol.Finished) }
