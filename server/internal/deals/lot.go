package deals

import (
	"slices"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Some rules almost never give an easy deal, or any. So a lot is given up after
// patience of work that adds nothing, until a deal is taken from it or it is asked
// for at least retryAfter later.
const (
	patience   = 10 * time.Second
	retryAfter = 5 * time.Minute
)

var grades = [...]protocol.Difficulty{protocol.Easy, protocol.Medium, protocol.Hard}

// kind is a rule set with either secret seeds or the short ones of solo play.
type kind struct {
	rules engine.Rules
	solo  bool
}

func (k kind) queue(grade protocol.Difficulty) string {
	seeds := "secret"
	if k.solo {
		seeds = "solo"
	}
	return "live/deals/" + strings.ReplaceAll(k.rules.String(), " ", ",") + "/" + seeds + "/" + string(grade)
}

// lot is what this server knows of the pool's deals of one kind. It needs the pool's lock.
type lot struct {
	kind
	// held is by grade, and was true of the store at countedAt.
	held      [len(grades)]int
	countedAt time.Time
	// wanted is the grade last asked for, at askedAt.
	wanted  protocol.Difficulty
	askedAt time.Time
	// fruitless is the work since a deal was last added, which ended at triedAt.
	fruitless time.Duration
	triedAt   time.Time
}

func (l *lot) total() int { return l.held[0] + l.held[1] + l.held[2] }

func (l *lot) givenUp() bool { return l.fruitless >= patience }

// wants reports whether there is room for a deal of a grade. One is enough of rules
// that nobody has asked for, which spares a new server minutes of work.
func (l *lot) wants(grade protocol.Difficulty, size int) bool {
	if l.askedAt.IsZero() && l.rules != engine.Variants()[0].Rules {
		size = 1
	}
	return l.held[slices.Index(grades[:], grade)] < size
}

func (l *lot) short(size int) bool {
	return !l.givenUp() && slices.ContainsFunc(grades[:], func(grade protocol.Difficulty) bool { return l.wants(grade, size) })
}

// urgent reports whether the last to ask would be disappointed if they asked again.
func (l *lot) urgent() bool {
	if i := slices.Index(grades[:], l.wanted); i >= 0 {
		return l.held[i] == 0
	}
	return !l.askedAt.IsZero() && l.total() == 0
}

// before reports whether l should be worked on ahead of other. Urgent lots
// share the work evenly, so hopeless rules can't hold up the rest.
func (l *lot) before(other *lot) bool {
	switch {
	case l.urgent() != other.urgent():
		return l.urgent()
	case l.urgent():
		return l.fruitless < other.fruitless
	}
	return l.total() < other.total()
}
