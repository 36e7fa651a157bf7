package account

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
)

// A deletion first stores its job, so that it ends whatever becomes of this server. Then it revokes: from there on
// no token works and no route shows the name, as readers look for the marks of package erased. The job goes on to
// remove what is stored. It follows the player's own indexes, so it costs what they played, and scans nothing.

const (
	// eraseJob is a kind of job. Its name is stored.
	eraseJob = "erase"
	// erasePage is how many results are listed at a time, and erasedAtOnce how many of them share the store's commits.
	erasePage, erasedAtOnce = 100, 8
	// eraseStep is how long the job works before it stores its progress and rests until the next sweep.
	eraseStep = time.Second
)

// erasure is the job's payload: whom it deletes, and how far it has come. It holds no name.
type erasure struct {
	// IDs are a person's, the present one first.
	IDs     []string `json:"ids"`
	Revoked bool     `json:"revoked,omitempty"`
	// Done counts the finished stages, of all ids together. Before is the next page of games.
	Done   int    `json:"done,omitempty"`
	Before string `json:"before,omitempty"`
}

func (e erasure) encode() []byte {
	payload, _ := json.Marshal(e) // It has only plain fields.
	return payload
}

// Erase deletes the person who has an id. It returns them once they are revoked, and leaves the rest to a job.
func (a *Accounts) Erase(ctx context.Context, id string) (player.Person, error) {
	for {
		person, err := a.Guests.Person(ctx, id)
		if err != nil {
			return person, err
		}
		if err := a.addErasure(ctx, person.IDs()...); err != nil {
			return person, err
		}
		if err := a.revoke(ctx, person.IDs()); !errors.Is(err, player.ErrOtherIDs) {
			return person, err
		}
	}
}

// EraseNow is Erase for the operator, which returns when all is gone. It refuses an id that the store knows nothing of.
func (a *Accounts) EraseNow(ctx context.Context, typed string) error {
	id, err := a.known(ctx, typed)
	if err != nil {
		return err
	}
	person, err := a.Erase(ctx, id)
	if err != nil {
		return err
	}
	return a.complete(ctx, erasure{IDs: person.IDs(), Revoked: true})
}

// addErasure names each job apart, since one that is under way may be past what the new one is for.
func (a *Accounts) addErasure(ctx context.Context, ids ...string) error {
	return a.Jobs.Add(ctx, ids[0]+"/"+rand.Text()[:8], erasure{IDs: ids}.encode(), eraseJob)
}

// Screen follows the storing or the posting of a result, and undoes that as far as it concerns deleted players.
func (a *Accounts) Screen(ctx context.Context, r *result.Result) error {
	gone, err := erased.Among(ctx, a.Store, r.People())
	if len(gone) == 0 {
		return err
	}
	err = a.Archive.Erase(ctx, r.ID)
	for _, id := range gone {
		err = errors.Join(err, a.addErasure(ctx, id))
	}
	return err
}

// EraseAgain repeats every deletion, after an import that may have brought back what they removed. It scans the store.
func (a *Accounts) EraseAgain(ctx context.Context) error {
	var work errgroup.Group
	work.SetLimit(erasedAtOnce)
	err := erased.Each(ctx, a.Store, func(id string) error {
		work.Go(panics.AsError(func() error {
			person, err := a.Guests.Person(ctx, id)
			if err != nil {
				return err
			}
			return a.complete(ctx, erasure{IDs: person.IDs()})
		}))
		return nil
	})
	return errors.Join(err, work.Wait())
}

func (a *Accounts) complete(ctx context.Context, e erasure) (err error) {
	for err == nil && !a.finished(e) {
		err = a.advance(ctx, &e)
	}
	return err
}

func (a *Accounts) revoke(ctx context.Context, ids []string) error {
	if err := erased.Mark(ctx, a.Store, ids...); err != nil {
		return err
	}
	// A group may be called after its founder, whose name is known only while their record lasts.
	own, err := a.Guests.Export(ctx, ids[0])
	if err != nil && !errors.Is(err, player.ErrUnknown) {
		return err
	}
	for _, id := range ids {
		if err := a.Groups.Erase(ctx, id, own.Name); err != nil {
			return err
		}
	}
	if err := a.Guests.Erase(ctx, ids); err != nil {
		return err
	}
	if a.Hub != nil {
		a.Hub.Erase(ids)
	}
	return hub.AnnounceErased(ctx, a.Store, ids)
}

// stepErasure is the job's handler.
func (a *Accounts) stepErasure(ctx context.Context, payload []byte) ([]byte, error) {
	var e erasure
	if err := json.Unmarshal(payload, &e); err != nil {
		return nil, fmt.Errorf("%w: %w", job.ErrDamaged, err)
	}
	for began := time.Now(); !a.finished(e); {
		if err := a.advance(ctx, &e); err != nil {
			return nil, err
		}
		if time.Since(began) > eraseStep && !a.finished(e) {
			return e.encode(), nil
		}
	}
	return nil, nil
}

// A stage does a bounded part of its work for one id, and reports whether that was the last.
type stage func(ctx context.Context, id string, e *erasure) (done bool, err error)

// stages forget the list of games only once it has led to them all.
func (a *Accounts) stages() []stage {
	return []stage{a.eraseGames, a.eraseMentions, a.eraseDaily, a.eraseChallenges, a.eraseLists}
}

func (a *Accounts) finished(e erasure) bool { return e.Done >= len(e.IDs)*len(a.stages()) }

// advance takes the aliases first, as a merge that is under way moves games from them to the present id.
func (a *Accounts) advance(ctx context.Context, e *erasure) error {
	if !e.Revoked {
		err := a.revoke(ctx, e.IDs)
		if errors.Is(err, player.ErrOtherIDs) {
			_, err = a.Erase(ctx, e.IDs[0])
		}
		e.Revoked = err == nil
		return err
	}
	stages := a.stages()
	done, err := stages[e.Done%len(stages)](ctx, e.IDs[len(e.IDs)-1-e.Done/len(stages)], e)
	if done && err == nil {
		e.Done++
	}
	return errors.Join(err, ctx.Err())
}

func (a *Accounts) eraseGames(ctx context.Context, id string, e *erasure) (bool, error) {
	page, err := a.Archive.Games(ctx, id, e.Before, erasePage)
	if err != nil {
		return false, err
	}
	var races []result.ID
	for _, game := range page.Games {
		races = append(races, result.ID{WatchCode: game.Code, Race: game.Race})
	}
	if err := eachRace(races, func(race result.ID) error { return a.eraseRace(ctx, race, e.IDs) }); err != nil {
		return false, err
	}
	e.Before = page.Next
	return page.Next == "", nil
}

func (a *Accounts) eraseMentions(ctx context.Context, id string, e *erasure) (bool, error) {
	races, err := a.Archive.Mentions(ctx, id, result.ID{}, erasePage)
	if err != nil {
		return false, err
	}
	return len(races) < erasePage, eachRace(races, func(race result.ID) error {
		if err := a.eraseRace(ctx, race, e.IDs); err != nil {
			return err
		}
		return a.Archive.RemoveMention(ctx, id, race)
	})
}

func (a *Accounts) eraseDaily(ctx context.Context, id string, _ *erasure) (bool, error) {
	return a.Daily.Erase(ctx, id)
}

func (a *Accounts) eraseChallenges(ctx context.Context, id string, _ *erasure) (bool, error) {
	return a.Challenges.Erase(ctx, id)
}

// eraseLists takes the groups again, for a request that was under way at the revoking.
func (a *Accounts) eraseLists(ctx context.Context, id string, e *erasure) (bool, error) {
	return true, errors.Join(hub.SavedRooms{Store: a.Store}.EraseListed(ctx, id, e.IDs), a.Groups.Erase(ctx, id, ""), a.Nights.Erase(ctx, id, e.IDs[0]), a.Archive.Forget(ctx, id))
}

// eraseRace takes the room first, as a result that goes may take with it the mention that led to both.
func (a *Accounts) eraseRace(ctx context.Context, race result.ID, ids []string) error {
	if err := (lobby.Directory{Store: a.Store}).Erase(ctx, race.WatchCode, ids); err != nil {
		return err
	}
	return a.Archive.Erase(ctx, race)
}

func eachRace(races []result.ID, do func(result.ID) error) error {
	var work errgroup.Group
	work.SetLimit(erasedAtOnce)
	for _, race := range races {
		work.Go(panics.AsError(func() error { return do(race) }))
	}
	return work.Wait()
}
