package group

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/points"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A group stores only which events are its own, and when. All else is read from their source, so no copy goes stale.
// Whoever first finds an event over adds it to a set, and then takes it off the list of unfinished ones.
// Both steps are safe to repeat, so it is counted once whichever server dies between them.

const (
	maxUnfinished = 20
	maxUpcoming   = 20
	// readsAtOnce is how many events one request looks up side by side.
	readsAtOnce = 8
)

// Source keeps the events of one kind. It answers protocol.NotFound for one that it doesn't have.
type Source interface {
	Event(ctx context.Context, id string) (protocol.Listing, error)
	// Shares gives the share of an event's field that each player beat, and leaves out those who didn't play.
	Shares(ctx context.Context, id string, players []string) (map[string]points.Points, error)
}

// seater is a Source whose events hold seats. Dismiss takes one from a player who is no longer a member.
type seater interface {
	Dismiss(ctx context.Context, id, player string) error
}

// eventRef is an event, as a group stores it.
type eventRef struct {
	Kind protocol.EventKind `json:"kind"`
	ID   string             `json:"id"`
	// At dates it: the last moment of a challenge, or the start of a night.
	At int64 `json:"at"`
}

func refOf(e protocol.Listing) eventRef {
	if e.Kind == protocol.ChallengeEvent {
		return eventRef{e.Kind, e.ID, e.ClosesAt - 1}
	}
	return eventRef{e.Kind, e.ID, e.OpensAt}
}

func (l eventRef) name() string           { return string(l.Kind) + "/" + l.ID }
func (l eventRef) is(other eventRef) bool { return l.Kind == other.Kind && l.ID == other.ID }

func refsIn(past []store.Ranked) []eventRef {
	listed := make([]eventRef, len(past))
	for i, each := range past {
		kind, id, _ := strings.Cut(each.Member, "/")
		listed[i] = eventRef{protocol.EventKind(kind), id, each.Score}
	}
	return listed
}

func byDate(a, b eventRef) int {
	return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.name(), b.name()))
}

func pastSet(id string) string { return "group/" + strings.ToLower(id) + "/events" }

// AddEvent makes an event a group's. It is safe to repeat.
func (gs Groups) AddEvent(ctx context.Context, id string, e protocol.Listing) error {
	g, _, err := gs.read(ctx, id)
	if err == nil {
		_, err = gs.settle(ctx, g.ID, g.Unfinished)
	}
	if err != nil {
		return err
	}
	added := refOf(e)
	_, err = gs.change(ctx, id, func(g *group) error {
		g.Unfinished = append(slices.DeleteFunc(g.Unfinished, added.is), added)
		if len(g.Unfinished) > maxUnfinished {
			return protocol.RoomFull.Errorf("A group can have at most %d challenges and nights open or coming.", maxUnfinished)
		}
		return nil
	})
	return err
}

// RemoveEvent takes an event off a group's page, and out of its running seasons. It is safe to repeat.
func (gs Groups) RemoveEvent(ctx context.Context, id string, kind protocol.EventKind, event, by string) error {
	removed := eventRef{Kind: kind, ID: event}
	if err := gs.organise(ctx, id, by, func(g *group) { g.Unfinished = slices.DeleteFunc(g.Unfinished, removed.is) }); err != nil {
		return err
	}
	return gs.Store.Unrank(ctx, pastSet(id), removed.name())
}

// each calls do with the numbers below count, a few at a time.
func each(count int, do func(i int) error) error {
	var work errgroup.Group
	work.SetLimit(readsAtOnce)
	for i := range count {
		work.Go(panics.AsError(func() error { return do(i) }))
	}
	return work.Wait()
}

// lookUp returns the event of each reference, or nil where it is gone or of an unknown kind.
func (gs Groups) lookUp(ctx context.Context, listed []eventRef) ([]*protocol.Listing, error) {
	events := make([]*protocol.Listing, len(listed))
	return events, each(len(listed), func(i int) error {
		source := gs.Sources[listed[i].Kind]
		if source == nil {
			return nil
		}
		e, err := source.Event(ctx, listed[i].ID)
		if refusal.Is(err, protocol.NotFound) {
			return nil
		}
		events[i] = &e
		return err
	})
}

// settle moves those of a group's unfinished events that are over to its past, and returns the rest, soonest first.
func (gs Groups) settle(ctx context.Context, id string, listed []eventRef) ([]protocol.Listing, error) {
	events, err := gs.lookUp(ctx, listed)
	if err != nil {
		return nil, err
	}
	unfinished := []protocol.Listing{}
	var over []store.Ranked
	var done []eventRef
	for i, e := range events {
		switch {
		case gs.Sources[listed[i].Kind] == nil:
		case e == nil:
			done = append(done, listed[i])
		case e.Over:
			done, over = append(done, listed[i]), append(over, store.Ranked{Member: listed[i].name(), Score: refOf(*e).At})
		default:
			unfinished = append(unfinished, *e)
		}
	}
	if len(over) > 0 {
		err = gs.Store.Rank(ctx, pastSet(id), 0, over...)
	}
	if len(done) > 0 && err == nil {
		_, err = gs.change(ctx, id, func(g *group) error {
			g.Unfinished = slices.DeleteFunc(g.Unfinished, func(l eventRef) bool { return slices.ContainsFunc(done, l.is) })
			return nil
		})
	}
	slices.SortFunc(unfinished, soonestFirst)
	return unfinished, err
}

func soonestFirst(a, b protocol.Listing) int { return byDate(refOf(a), refOf(b)) }

// Upcoming returns the unfinished events of a player's groups, soonest first. It looks at no more than 20.
func (gs Groups) Upcoming(ctx context.Context, player string) ([]protocol.Listing, error) {
	groups, err := gs.joined(ctx, player)
	if err != nil {
		return nil, err
	}
	var chosen []eventRef
	for _, g := range groups {
		chosen = append(chosen, g.Unfinished...)
	}
	slices.SortFunc(chosen, byDate)
	chosen = chosen[:min(len(chosen), maxUpcoming)]
	upcoming := []protocol.Listing{}
	for _, g := range groups {
		events, err := gs.settle(ctx, g.ID, slices.DeleteFunc(g.Unfinished, func(l eventRef) bool { return !slices.Contains(chosen, l) }))
		if err != nil && !errors.Is(err, errNoGroup) {
			return nil, err
		}
		upcoming = append(upcoming, events...)
	}
	slices.SortFunc(upcoming, soonestFirst)
	return upcoming, nil
}
