package upload

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

var now = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC).UnixMilli()

// drawing is a game of three draws.
func drawing(seed int) protocol.Upload {
	return protocol.Upload{
		ID: "6F1C0A52-7B1E-4C58-9A55-0C3D2E1F4B6A", ElapsedMs: 9000, EndedAt: now - 1000,
		Record: fmt.Sprintf("variant: forty-and-eight\nseed: %d\nmoves: draw draw draw", seed),
	}
}

func won(t *testing.T) protocol.Upload {
	text, err := os.ReadFile("../../../engine/testdata/won/forty-and-eight.txt")
	if err != nil {
		t.Fatal(err)
	}
	u := drawing(0)
	u.Record = string(text)
	return u
}

func replayed(t *testing.T, u protocol.Upload) Game {
	t.Helper()
	g, err := Replay(u, 1000, now)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func turnsOf(t *testing.T, g Game) []result.Turn {
	t.Helper()
	turns, err := g.result.Members[0].Game.Turns()
	if err != nil {
		t.Fatal(err)
	}
	return turns
}

func TestABadUploadIsRefusedWithItsCause(t *testing.T) {
	for cause, change := range map[string]func(*protocol.Upload){
		"must be a UUID":            func(u *protocol.Upload) { u.ID = "" },
		"Move 4 (redeal)":           func(u *protocol.Upload) { u.Record += " redeal" },
		"Line 3":                    func(u *protocol.Upload) { u.Record += " dance" },
		"record is empty":           func(u *protocol.Upload) { u.Record = "" },
		"no moves":                  func(u *protocol.Upload) { u.Record = strings.ReplaceAll(u.Record, "draw", "") },
		"follows the one that wins": func(u *protocol.Upload) { u.Record = won(t).Record + " undo" },
		"elapsedMs must":            func(u *protocol.Upload) { u.ElapsedMs = -1 },
		"hints must":                func(u *protocol.Upload) { u.Hints = -1 },
		"3 moves, and has 2":        func(u *protocol.Upload) { u.Times = []int64{1, 2} },
		"move 3 has 1":              func(u *protocol.Upload) { u.Times = []int64{1, 2, 1} },
		"move 3 has 9001":           func(u *protocol.Upload) { u.Times = []int64{1, 2, 9001} },
		"startHome is 5":            func(u *protocol.Upload) { u.StartHome = 5 },
		"easy, medium or hard":      func(u *protocol.Upload) { u.Difficulty = "fiendish" },
	} {
		u := drawing(1)
		change(&u)
		_, err := Replay(u, 1000, now)
		if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != protocol.BadRequest || !strings.Contains(refusal.Message, cause) {
			t.Errorf("got %v, want a bad request with %q", err, cause)
		}
	}
}

func TestMovesWithOneTimeAreATurnAndThoseWithNoneAreSpreadEvenly(t *testing.T) {
	for want, times := range map[string][]int64{"[1@3000 1@6000 1@9000]": nil, "[2@0 1@700]": {0, 0, 700}} {
		u := drawing(1)
		u.Times = times
		var got []string
		for _, turn := range turnsOf(t, replayed(t, u)) {
			got = append(got, fmt.Sprintf("%d@%d", len(turn.Moves), turn.Ms))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAnEndFromAWrongClockBecomesTheTimeOfArrival(t *testing.T) {
	const yearAgo = 365 * 24 * 3_600_000
	for sent, want := range map[int64]int64{0: now, -5: now, 86_400_000: now, now + 1: now, 1 << 62: now, now - yearAgo: now - yearAgo} {
		u := drawing(1)
		u.EndedAt = sent
		if r := replayed(t, u).result; r.EndedAt != want || r.DealAt != want-u.ElapsedMs {
			t.Errorf("%d became %d, after a deal at %d", sent, r.EndedAt, r.DealAt)
		}
	}
}

func TestAHeadStartsMovesAreMarkedAsTheOpening(t *testing.T) {
	u := won(t)
	u.StartHome = 52
	record, _ := engine.ParseRecord([]byte(u.Record))
	for _, u.Times = range [][]int64{nil, slices.Repeat([]int64{0}, len(record.Moves))} {
		g := replayed(t, u)
		m, turns := g.result.Members[0], turnsOf(t, g)
		first, before := turns[0], record
		before.Moves = record.Moves[:m.StartMoves-1]
		if game, _ := before.Verify(); game.Home() != 51 || first.Home != 52 || first.Ms != 0 || len(first.Moves) != m.StartMoves {
			t.Errorf("the opening of %+v is %+v", m, first)
		}
		if m.Opening != 1 || m.StartMoves+m.Moves != len(record.Moves) || m.StartHome != 52 || m.Outcome != protocol.Cleared {
			t.Errorf("the player is %+v", m)
		}
	}
	given := record.Moves[:replayed(t, u).result.Members[0].StartMoves]
	for _, then := range [][]engine.Move{nil, {engine.Undo}, {engine.Restart}} {
		record.Moves = slices.Concat(given, then)
		u.Record, u.Times = record.String(), nil
		if _, err := Replay(u, 1000, now); err == nil || !strings.Contains(err.Error(), "head start") {
			t.Errorf("an opening and then %v got %v", then, err)
		}
	}
}

// desk is an Uploads on a real archive, whose next Enter can be made to die part way.
type desk struct {
	Uploads
	t       *testing.T
	archive archive.Archive
	die     func(step string) bool
}

func newDesk(t *testing.T, st store.Store) *desk {
	clock, codes := func() int64 { return now }, 0
	d := &desk{t: t, archive: archive.Archive{Store: st, Now: clock}, die: func(string) bool { return false }}
	d.Uploads = Uploads{
		Store: st, Guests: player.Guests{Store: st, Now: clock},
		NewWatchCode: func(context.Context) (string, error) { codes++; return fmt.Sprint("CODE", codes), nil },
		Enter: func(ctx context.Context, r *result.Result) error {
			if d.die("claimed") {
				return context.Canceled
			}
			if _, err := d.archive.Put(ctx, r, 0); err != nil || d.die("archived") {
				return errors.Join(err, context.Canceled)
			}
			if err := d.archive.Index(ctx, r); err != nil || d.die("listed") {
				return errors.Join(err, context.Canceled)
			}
			return nil
		},
	}
	return d
}

func (d *desk) guest(name string) string {
	guest, err := d.Guests.Create(d.t.Context(), name)
	if err != nil {
		d.t.Fatal(err)
	}
	return guest.ID
}

func (d *desk) keep(player string, u protocol.Upload) string {
	d.t.Helper()
	code, err := d.Keep(d.t.Context(), player, replayed(d.t, u))
	if err != nil {
		d.t.Fatal(err)
	}
	return code
}

// wantGames checks a player's history, where each game is written like "CODE1 Ann 7": its code, name and seed.
func (d *desk) wantGames(player string, want ...string) {
	d.t.Helper()
	page, err := d.archive.Games(d.t.Context(), player, "", 10)
	var got []string
	for _, game := range page.Games {
		r, err := d.archive.Read(d.t.Context(), result.ID{WatchCode: game.Code, Race: 1}, archive.AllGames)
		if err != nil {
			d.t.Fatal(err)
		}
		got = append(got, fmt.Sprintf("%s %s %s", game.Code, r.Members[0].Name, r.Deal.Seed))
	}
	if err != nil || !slices.Equal(got, want) {
		d.t.Errorf("the games are %q, want %q (%v)", got, want, err)
	}
}

func TestARepeatFinishesWhatAServerThatDiedHadBegun(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		d := newDesk(t, open())
		for _, step := range []string{"claimed", "archived", "listed"} {
			ann := d.guest("Ann")
			d.die = func(at string) bool { return at == step }
			if _, err := d.Keep(t.Context(), ann, replayed(t, drawing(7))); err == nil {
				t.Fatal("a game that wasn't entered was acknowledged")
			}
			d.die = func(string) bool { return false }
			other := drawing(8)
			other.ID, other.EndedAt = strings.ToLower(other.ID), 0
			code := d.keep(ann, other)
			d.wantGames(ann, code+" Ann 7")

			d.die = func(string) bool { return true }
			if again := d.keep(ann, drawing(7)); again != code {
				t.Errorf("%s became %s", code, again)
			}
		}
	})
}

func TestAnIdIsOnePlayersAloneButAGameSentAsAnotherGuestCountsOnce(t *testing.T) {
	d := newDesk(t, storetest.Bolt(t)())
	ann, ben, cat, dan := d.guest("Ann"), d.guest("Ben"), d.guest("Cat"), d.guest("Dan")
	d.keep(ann, drawing(7))
	d.keep(ben, drawing(7))
	guess, same := drawing(8), drawing(7)
	guess.SentAs, same.SentAs = []string{ann}, []string{cat, ann}
	d.keep(cat, guess)
	if code := d.keep(dan, same); code != "CODE1" {
		t.Errorf("the same game got %s", code)
	}
	d.wantGames(ann, "CODE1 Ann 7")
	d.wantGames(ben, "CODE2 Ben 7")
	d.wantGames(cat, "CODE3 Cat 8")
	d.wantGames(dan)
}

func TestAGameIsKnownAgainAfterItsGuestWasMerged(t *testing.T) {
	d := newDesk(t, storetest.Bolt(t)())
	guest := d.guest("Guest")
	code := d.keep(guest, drawing(7))
	for id, record := range map[string]string{guest: `{"mergedInto":"ann"}`, "ann": `{"name":"Ann","aliases":["` + guest + `"]}`} {
		if err := d.Store.Put(t.Context(), "player/"+id, []byte(record), 0); err != nil {
			t.Fatal(err)
		}
	}
	if again := d.keep("ann", drawing(7)); again != code {
		t.Errorf("%s became %s", code, again)
	}
	d.wantGames("ann")
}
