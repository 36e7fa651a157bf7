// Package account does what concerns all that is stored about one person: merging a guest into them,
// exporting their data, and erasing it. Each package that stores something by player does its own part.
package account

import (
	"log/slog"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/group"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/night"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
)

// Config is what Accounts is handed. None of it needs a hub, so the operator's commands can use it too.
type Config struct {
	Store      store.Store
	Guests     player.Guests
	Archive    archive.Archive
	Daily      *challenge.Daily
	Challenges *challenge.Challenges
	Groups     group.Groups
	Nights     *night.Nights
	// Jobs is run only by a server. What a command adds to it waits in the store for one.
	Jobs *job.Runner
	Log  *slog.Logger
	// Now is in Unix milliseconds.
	Now func() int64
}

// Accounts is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Accounts struct {
	Config
	// Hub is set by a server, whose own rooms hear of a deletion from it. It is nil for a command.
	Hub *hub.Hub

	merges *fair.Queue
}

// New returns Accounts, having set the handlers of its jobs.
func New(config Config) *Accounts {
	a := &Accounts{Config: config, merges: newMergeQueue()}
	a.Jobs.Handle(mergeJob, a.doMerge)
	a.Jobs.HandleSteps(eraseJob, a.stepErasure)
	return a
}
