package account

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// mergeJob is a kind of job, whose name is stored.
	mergeJob = "merge"
	// mergeStep is how long a merge works before it lets others have a turn.
	mergeStep = 2 * time.Second
	// mergeLinger outlasts any request that the merged guest had under way, and that may still write under their id.
	mergeLinger = 30 * time.Second
	// lateResults is whom moving a late result is charged to.
	lateResults = "late results"
)

// newMergeQueue lets few wait, as each holds one of the job runner's goroutines. The rest fall due again.
func newMergeQueue() *fair.Queue {
	return fair.NewQueue(fair.Limits{Turns: 2, TurnsPerAddress: 1, WaitingPerAddress: 4, Wait: mergeStep})
}

// mergeOrder is a job's payload. One without From only moves what has arrived under an alias.
type mergeOrder struct {
	From string `json:"from,omitempty"`
	Into string `json:"into"`
	// Caller is whom the work is charged to.
	Caller string `json:"caller"`
	// Until is when the job may end.
	Until int64 `json:"until,omitempty"`
}

// Offers returns the guests that a device may merge into its own, but for those with nothing to bring.
func (a *Accounts) Offers(ctx context.Context, to player.Session) (protocol.MergeOffers, error) {
	offers, err := a.Guests.Offers(ctx, to)
	worthwhile := protocol.MergeOffers{Offers: []protocol.MergeOffer{}}
	for _, offer := range offers {
		if err := a.describe(ctx, &offer); err != nil {
			return worthwhile, err
		}
		if offer.Games+offer.Days+len(offer.Groups) > 0 {
			worthwhile.Offers = append(worthwhile.Offers, offer)
		}
	}
	return worthwhile, err
}

func (a *Accounts) describe(ctx context.Context, offer *protocol.MergeOffer) (err error) {
	if offer.Games, err = a.Archive.CountGames(ctx, offer.Player); err != nil {
		return err
	}
	if offer.Days, offer.Streak, err = a.Daily.Played(ctx, offer.Player); err != nil {
		return err
	}
	list, err := a.Groups.List(ctx, offer.Player)
	offer.Groups = make([]string, len(list.Groups))
	for i, g := range list.Groups {
		offer.Groups[i] = g.Name
	}
	return err
}

// Merge makes a guest part of the caller, who must show that they held that guest's token. It
// reports whether all that the guest had has been moved. If not, a job goes on with it. It is safe to repeat.
func (a *Accounts) Merge(ctx context.Context, to player.Session, asked protocol.Merge) (finished bool, err error) {
	from, err := a.provenGuest(ctx, to, asked)
	if err != nil {
		return false, err
	}
	if err := a.Groups.MayMerge(ctx, from, to.Guest); err != nil {
		return false, err
	}
	order := mergeOrder{From: from, Into: to.Guest, Caller: bucket(fair.CallerOf(ctx).Address), Until: a.Now() + mergeLinger.Milliseconds()}
	// The job comes first, so that it finishes whatever is begun here.
	if err := a.schedule(ctx, from+"/"+to.Guest, order); err != nil {
		return false, err
	}
	if err := a.Guests.Merge(ctx, from, to.Guest); err != nil {
		return false, err
	}
	return a.moveStep(ctx, order) == nil, nil
}

// bucket tells addresses apart well enough to share turns among them, without storing one.
func bucket(address string) string {
	return fmt.Sprintf("%03x", crc32.ChecksumIEEE([]byte(address))&0xfff)
}

func (a *Accounts) provenGuest(ctx context.Context, to player.Session, asked protocol.Merge) (string, error) {
	if (asked.Player == "") == (asked.Token == "") {
		return "", protocol.BadRequest.Errorf(`Give either the "player" of an offer, or the other guest's "token".`)
	}
	id := asked.Player + player.Claimed(asked.Token)
	switch person, err := a.Guests.Person(ctx, to.Guest); {
	case err != nil:
		return "", err
	case id == person.ID:
		return "", protocol.BadRequest.Errorf("That guest is you. A merge takes two.")
	case person.Is(id):
		return id, nil
	}
	if asked.Token != "" {
		_, err := a.Guests.Identify(ctx, asked.Token)
		if errors.Is(err, player.ErrUnknown) {
			err = protocol.Forbidden.Errorf("That isn't a guest's token, or it has been signed out.")
		}
		return id, err
	}
	offers, err := a.Guests.Offers(ctx, to)
	if err == nil && !slices.ContainsFunc(offers, func(o protocol.MergeOffer) bool { return o.Player == id }) {
		err = protocol.NotFound.Errorf("That guest can't be merged from this device any more. Sign in here as that guest, and then as yourself again.")
	}
	return id, err
}

// Settle is called once a result has been entered. It has the result moved for any racer who was merged before that.
func (a *Accounts) Settle(ctx context.Context, r *result.Result) error {
	var ids []string
	for _, m := range r.Racers() {
		if m.Bot == "" {
			ids = append(ids, m.ID)
		}
	}
	present, err := a.Guests.Resolve(ctx, ids...)
	for i, id := range present {
		if id != ids[i] && err == nil {
			err = a.schedule(ctx, ids[i]+"/"+r.String(), mergeOrder{Into: id, Caller: lateResults})
		}
	}
	return err
}

func (a *Accounts) schedule(ctx context.Context, name string, order mergeOrder) error {
	payload, _ := json.Marshal(order) // An order always can be.
	return a.Jobs.Schedule(ctx, name, payload, mergeJob)
}

func (a *Accounts) doMerge(ctx context.Context, payload []byte) error {
	var order mergeOrder
	if err := json.Unmarshal(payload, &order); err != nil {
		return fmt.Errorf("%w: %w", job.ErrDamaged, err)
	}
	lastPass := a.Now() >= order.Until
	if order.From != "" {
		if err := a.Guests.Merge(ctx, order.From, order.Into); errors.Is(err, player.ErrGone) || errors.Is(err, player.ErrTooManyAliases) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if err := a.moveStep(ctx, order); err != nil || lastPass {
		return err
	}
	return job.ErrUnfinished
}

// moveStep moves for one turn, and returns job.ErrUnfinished if that wasn't enough, or never came.
func (a *Accounts) moveStep(ctx context.Context, order mergeOrder) error {
	turn, err := a.merges.Acquire(fair.For(ctx, fair.Caller{Address: order.Caller}))
	if err != nil {
		return job.ErrUnfinished
	}
	defer turn.Release()
	step, cancel := context.WithTimeout(ctx, mergeStep)
	defer cancel()
	if err = a.moveAll(step, order.Into); err != nil && step.Err() != nil {
		err = job.ErrUnfinished
	}
	return cmp.Or(a.eraseIfDeleted(ctx, order.Into), err)
}

// eraseIfDeleted has a person erased once more if they were deleted during a step, which may have written after the erasure.
func (a *Accounts) eraseIfDeleted(ctx context.Context, id string) error {
	gone, err := erased.Among(ctx, a.Store, []string{id})
	if len(gone) == 0 {
		return err
	}
	return a.addErasure(ctx, id)
}

// moveAll gives a person whatever is stored under their aliases, with first what others can see. Each package
// takes away what it has moved, so a pass that is cut short loses nothing, and the next has less to do.
func (a *Accounts) moveAll(ctx context.Context, id string) error {
	for moved := ""; ; {
		// The person may be merged into another meanwhile, whose job could miss what lands here after it.
		person, err := a.Guests.Person(ctx, id)
		if err != nil || person.ID == moved {
			return err
		}
		if err := a.Groups.Move(ctx, person); err != nil {
			return err
		}
		for _, move := range []func(ctx context.Context, from, to string) error{a.Daily.Move, a.Challenges.Move, a.Archive.Move} {
			for _, alias := range person.Aliases {
				if err := move(ctx, alias, person.ID); err != nil {
					return err
				}
			}
		}
		if err := a.Groups.Recount(ctx, person.ID); err != nil {
			return err
		}
		moved = person.ID
	}
}
