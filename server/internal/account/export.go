package account

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/google/uuid"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	exportPage = 100
	// exportChunk is how much is gathered before a write.
	exportChunk = 32 << 10
)

// Export writes a protocol.Export of the person who has an id. It holds one game at a time, which it unpacks on
// the cores in the context's Caller's turn. If it fails before it has a chunk to write, it has written nothing.
func (a *Accounts) Export(ctx context.Context, typed string, cores fair.Cores, w io.Writer) error {
	id, err := a.known(ctx, typed)
	if err != nil {
		return err
	}
	x := exporter{Accounts: a, cores: cores, w: w}
	if x.person, err = a.Guests.Person(ctx, id); err != nil {
		return err
	}
	if gone, err := erased.Among(ctx, a.Store, []string{x.person.ID}); err != nil {
		return err
	} else if len(gone) > 0 {
		return protocol.NotFound.Errorf("That player has been deleted.")
	}
	if err := x.begin(ctx); err != nil {
		return err
	}
	for _, list := range []struct {
		name  string
		items func(ctx context.Context, id string) error
	}{{"nights", x.nights}, {"days", x.days}, {"challenges", x.challenges}, {"games", x.games}, {"appearances", x.appearances}} {
		x.pending.WriteString(",\n\"" + list.name + "\":[")
		x.separator = "\n"
		for _, id := range x.person.IDs() {
			if err := list.items(ctx, id); err != nil {
				return err
			}
		}
		x.pending.WriteString("]")
	}
	x.pending.WriteString("}\n")
	_, err = x.pending.WriteTo(w)
	return err
}

// known returns an id as it is stored, if the store has or had a player of that id. Their games outlast an expired guest.
func (a *Accounts) known(ctx context.Context, typed string) (string, error) {
	parsed, err := uuid.Parse(strings.TrimSpace(typed))
	if err != nil {
		return "", protocol.BadRequest.Errorf(`%.40q isn't a player's id. GET /api/me gives one's own, and a race or a leaderboard gives others' as "player".`, typed)
	}
	person, err := a.Guests.Person(ctx, parsed.String())
	if err != nil {
		return "", err
	}
	if _, err := a.Guests.Export(ctx, person.ID); !errors.Is(err, player.ErrUnknown) {
		return person.ID, err
	}
	games, gamesErr := a.Archive.Games(ctx, person.ID, "", 1)
	mentions, mentionsErr := a.Archive.Mentions(ctx, person.ID, result.ID{}, 1)
	groups, groupsErr := a.Groups.List(ctx, person.ID)
	days, _, daysErr := a.Daily.Played(ctx, person.ID)
	gone, goneErr := erased.Among(ctx, a.Store, []string{person.ID})
	if err := errors.Join(gamesErr, mentionsErr, groupsErr, daysErr, goneErr); err != nil {
		return "", err
	}
	if len(games.Games)+len(mentions)+len(groups.Groups)+days+len(gone) == 0 {
		return "", protocol.NotFound.Errorf("There is no player with that id.")
	}
	return person.ID, nil
}

// exporter writes each item of a list on a line of its own.
type exporter struct {
	*Accounts
	person player.Person
	cores  fair.Cores
	w      io.Writer

	pending   bytes.Buffer
	separator string
}

// begin gathers all that comes before the long lists.
func (x *exporter) begin(ctx context.Context) error {
	own, err := x.Guests.Export(ctx, x.person.ID)
	if err != nil && !errors.Is(err, player.ErrUnknown) {
		return err
	}
	groups, err := x.Groups.List(ctx, x.person.ID)
	if err != nil {
		return err
	}
	seasons, err := x.Groups.ExportSeasons(ctx, x.person)
	if err != nil {
		return err
	}
	statistics, err := x.Archive.Statistics(ctx, x.person.ID)
	if err != nil {
		return err
	}
	export := protocol.Export{ExportedAt: x.Now(), Player: own, Groups: groups.Groups, Seasons: seasons, Statistics: statistics}
	for _, id := range x.person.IDs() {
		slips, err := x.Archive.AllSlips(ctx, id)
		if err != nil {
			return err
		}
		export.Slips = append(export.Slips, slips...)
	}
	head, err := json.Marshal(export)
	x.pending.Write(bytes.TrimSuffix(head, []byte(`,"nights":null,"days":null,"challenges":null,"games":null,"appearances":null}`)))
	return err
}

// add makes and encodes the next item of a list on a core, and writes what has gathered once it has let go of that.
func (x *exporter) add(ctx context.Context, item func() any) error {
	err := x.cores.Run(ctx, func(*fair.Core) error {
		line, err := json.Marshal(item())
		x.pending.WriteString(x.separator)
		x.pending.Write(line)
		return err
	})
	if x.separator = ",\n"; err == nil && x.pending.Len() >= exportChunk {
		_, err = x.pending.WriteTo(x.w)
	}
	return err
}

// nights takes all of a person's ids at once, since two of them may have been at one night.
func (x *exporter) nights(ctx context.Context, id string) error {
	if id != x.person.ID {
		return nil
	}
	return x.Nights.Export(ctx, x.person, func(night protocol.ExportedNight) error { return x.add(ctx, func() any { return night }) })
}

func (x *exporter) days(ctx context.Context, id string) error {
	return x.Daily.Export(ctx, id, func(day protocol.ExportedDay) error { return x.add(ctx, func() any { return day }) })
}

func (x *exporter) challenges(ctx context.Context, id string) error {
	return x.Challenges.Export(ctx, x.person, id, func(ch protocol.ExportedChallenge) error { return x.add(ctx, func() any { return ch }) })
}

func (x *exporter) games(ctx context.Context, id string) error {
	pace := func(_ int, step func() error) error {
		return x.cores.Run(ctx, func(*fair.Core) error { return step() })
	}
	return x.Archive.EachGame(ctx, id, pace, func(lines []protocol.Game) (err error) {
		for i := 0; i < len(lines) && err == nil; i++ {
			err = x.game(ctx, lines[i])
		}
		return err
	})
}

func (x *exporter) game(ctx context.Context, line protocol.Game) error {
	game := protocol.ExportedGame{Game: line}
	r, err := x.Archive.Read(ctx, result.ID{WatchCode: line.Code, Race: line.Race}, x.person.Is)
	game.Expired, game.Damaged = errors.Is(err, archive.ErrNoResult), errors.Is(err, result.ErrDamaged)
	if err == nil {
		r, err = r.WithSeal(func(challenge string) (int64, error) { return x.Challenges.SealedUntil(ctx, challenge) })
	}
	if err != nil && !game.Expired && !game.Damaged {
		return err
	}
	return x.add(ctx, func() any {
		if r != nil {
			x.fillIn(&game, r)
		}
		return game
	})
}

// fillIn adds a player's own part of a result. Two merged guests may both have been in the race, so the place tells which.
func (x *exporter) fillIn(game *protocol.ExportedGame, r *result.Result) {
	i := slices.IndexFunc(r.Members, func(m result.Member) bool { return m.Place == game.Place && x.person.Is(m.ID) })
	if i < 0 {
		return
	}
	m, now := &r.Members[i], x.Now()
	game.Result = new(m.Standing(m.Name))
	if game.Sealed = r.Sealed(now); game.Sealed {
		game.SealedUntil = result.ShownSeal(r.SealedUntil)
		return
	}
	record, err := r.Record(m.ID, now)
	if game.Damaged = err != nil; game.Damaged {
		return
	}
	game.Seed, game.Record = record.Seed.String(), record.String()
	turns, _ := r.Turns(m.ID, now) // The record was made of them.
	for _, turn := range turns {
		game.Times = append(game.Times, slices.Repeat([]int64{turn.Ms}, len(turn.Moves))...)
	}
}

func (x *exporter) appearances(ctx context.Context, id string) error {
	for after := (result.ID{}); ; {
		races, err := x.Archive.Mentions(ctx, id, after, exportPage)
		for i := 0; i < len(races) && err == nil; i++ {
			after, err = races[i], x.appearance(ctx, races[i], id)
		}
		if len(races) < exportPage || err != nil {
			return err
		}
	}
}

func (x *exporter) appearance(ctx context.Context, race result.ID, id string) error {
	r, err := x.Archive.Read(ctx, race, archive.NoGames)
	if errors.Is(err, archive.ErrNoResult) || errors.Is(err, result.ErrDamaged) {
		return nil
	} else if err != nil {
		return err
	}
	seen := protocol.Appearance{Code: race.WatchCode, Race: race.Race, EndedAt: r.EndedAt}
	if i := slices.IndexFunc(r.Members, func(m result.Member) bool { return m.ID == id }); i >= 0 {
		seen.Name = r.Members[i].Name
	} else if i := slices.IndexFunc(r.Ghosts, func(g result.Ghost) bool { return g.Player == id }); i >= 0 {
		// Whom they were a ghost for is no data of theirs, and the watch code would tell.
		seen = protocol.Appearance{EndedAt: r.EndedAt, Name: r.Ghosts[i].Name, Ghost: true}
	} else {
		return nil
	}
	return x.add(ctx, func() any { return seen })
}
