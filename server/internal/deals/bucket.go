package deals

import (
	"slices"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Some rules almost never give an easy deal, or any. So the pool gives up on a bucket once it has
// searched for giveUpAfter without adding a deal. It tries again when a deal is taken from the
// bucket, or when one is requested at least retryAfter later.
const (
	giveUpAfter = 10 * time.Second
	retryAfter  = 5 * time.Minute
)

var grades = [...]protocol.Difficulty{protocol.Easy, protocol.Medium, protocol.Hard}

// kind is a rule set with either secret seeds or the short ones of solo play.
type kind struct {
	rules engine.Rules
	solo  bool
}

// queue is the name of the store's queue for the deals of one grade.
func (k kind) queue(grade protocol.Difficulty) string {
	seeds := "secret"
	if k.solo {
		seeds = "solo"
	}
	return "live/deals/" + strings.ReplaceAll(k.rules.String(), " ", ",") + "/" + seeds + "/" + string(grade)
}

// bucket is what this server knows of the pool's deals of one kind. Its fields and methods
// need the pool's lock, except for kind, which never changes.
type bucket struct {
	kind
	// counts is how many deals of each grade the store had at countedAt.
	counts    [len(grades)]int
	countedAt time.Time
	// wanted is the grade of the latest request, which was made at requestedAt.
	wanted      protocol.Difficulty
	requestedAt time.Time
	// failedWork is the time spent searching since a deal was last added. The latest try ended at triedAt.
	failedWork time.Duration
	triedAt    time.Time
}

func (b *bucket) total() int { return b.counts[0] + b.counts[1] + b.counts[2] }

func (b *bucket) givenUp() bool { return b.failedWork >= giveUpAfter }

// hasRoom reports whether there is room for a deal of a grade. Apart from the default variant,
// rules that nobody has requested get one deal of each grade, which spares a new server minutes of work.
func (b *bucket) hasRoom(grade protocol.Difficulty, size int) bool {
	if b.requestedAt.IsZero() && b.rules != engine.Variants()[0].Rules {
		size = 1
	}
	return b.counts[slices.Index(grades[:], grade)] < size
}

func (b *bucket) needsDeals(size int) bool {
	return !b.givenUp() && slices.ContainsFunc(grades[:], func(grade protocol.Difficulty) bool { return b.hasRoom(grade, size) })
}

// urgent reports whether the bucket has no deal that would match its latest request.
func (b *bucket) urgent() bool {
	if i := slices.Index(grades[:], b.wanted); i >= 0 {
		return b.counts[i] == 0
	}
	return !b.requestedAt.IsZero() && b.total() == 0
}

// outranks reports whether b should be worked on ahead of other. Urgent buckets
// share the work evenly, so hopeless rules can't hold up the rest.
func (b *bucket) outranks(other *bucket) bool {
	switch {
	case b.urgent() != other.urgent():
		return b.urgent()
	case b.urgent():
		return b.failedWork < other.failedWork
	}
	return b.total() < other.total()
}
