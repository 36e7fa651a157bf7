package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

const leaverName = "Zephyrine"

var errDead = errors.New("the server is dead")

// mortalStore is one server's link to a store. After some changes, nothing more that the server writes arrives.
type mortalStore struct {
	store.Store
	changesLeft atomic.Int64
	// noDeletions keeps the server from beginning a deletion's job.
	noDeletions bool
}

func (m *mortalStore) dead() bool { return m.changesLeft.Load() < 0 }

func (m *mortalStore) change(do func() error) error {
	if m.changesLeft.Add(-1) < 0 {
		return errDead
	}
	return do()
}

func (m *mortalStore) Read(ctx context.Context, log string) ([]store.Record, error) {
	if m.noDeletions && strings.HasPrefix(log, "erase/") {
		return nil, nil
	}
	return m.Store.Read(ctx, log)
}

func (m *mortalStore) Append(ctx context.Context, batch []store.Append) []store.Result {
	if m.dead() {
		return slices.Repeat([]store.Result{{Err: errDead}}, len(batch))
	}
	return m.Store.Append(ctx, batch)
}

func (m *mortalStore) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	return m.change(func() error { return m.Store.Put(ctx, key, value, keep) })
}

func (m *mortalStore) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) (holds []byte, err error) {
	err = m.change(func() error { holds, err = m.Store.Swap(ctx, key, old, next, keep); return err })
	return holds, err
}

func (m *mortalStore) Delete(ctx context.Context, key string) error {
	return m.change(func() error { return m.Store.Delete(ctx, key) })
}

func (m *mortalStore) Remove(ctx context.Context, index string, entries ...string) error {
	return m.change(func() error { return m.Store.Remove(ctx, index, entries...) })
}

func (m *mortalStore) Unrank(ctx context.Context, set string, members ...string) error {
	return m.change(func() error { return m.Store.Unrank(ctx, set, members...) })
}

func (s *site) startMortal(changes int64, noDeletions bool) (*node, *mortalStore) {
	open, link := s.open, &mortalStore{noDeletions: noDeletions}
	link.changesLeft.Store(changes)
	s.open = func() store.Store { link.Store = open(); return link }
	defer func() { s.open = open }()
	return s.start(), link
}

// holders returns every stored item whose name or contents hold one of some texts.
func (n *node) holders(texts ...string) (found []store.Item) {
	ctx, t := n.t.Context(), n.t
	for kind, read := range map[store.Kind]func(string) any{
		store.KindLog: func(name string) any {
			var all []byte
			for _, record := range must(n.store.Read(ctx, name))(t) {
				all = append(all, record.Data...)
			}
			return all
		},
		store.KindValue: func(name string) any { return must(n.store.GetAll(ctx, []string{name}))(t)[0] },
		store.KindRanks: func(name string) any { return fmt.Sprint(must(n.store.Range(ctx, name, 0, 1000))(t)) },
		store.KindIndex: func(name string) any { return must(n.store.Entries(ctx, name, "", 1000))(t) },
	} {
		var items []store.Item
		must(0, n.store.Scan(ctx, kind, "", func(item store.Item) error { items = append(items, item); return nil }))(t)
		for _, item := range items {
			held := fmt.Sprintf("%s %s", item.Name, read(item.Name))
			if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(held, text) }) {
				found = append(found, item)
			}
		}
	}
	return found
}

// leaver is someone who has left their name in every kind of place.
type leaver struct {
	visitor
	rival visitor
	ids   []string
	// shared routes go on answering without the name, and own ones are gone.
	shared, own []string
	// secrets are what the store has of their ways of signing in.
	secrets      []string
	race, lobby  protocol.Room
	seat, others *tab
	recovery     protocol.Recovery
}

func (s *site) newLeaver(t *testing.T, n *node) *leaver {
	l := &leaver{visitor: n.guest(leaverName), rival: n.guest("Ben")}
	ben, id := l.rival, l.Guest.ID
	l.addWaysIn(t, n)

	upload := call[protocol.Uploaded](l.visitor, http.MethodPost, "/api/me/games", uploadOf(wonGame(t, "lower-48")))
	solo := n.playSolo(t, l.visitor, 2)
	attempt := s.enterDaily(l.visitor, n.plantDaily(t, "2028-02-28"), 4)
	l.own = []string{racePath(upload.Code, 1), racePath(solo.WatchCode, 1), "/api/rooms/" + solo.Code, racePath(attempt.WatchCode, 1)}

	alias := n.guest(leaverName + " II")
	earlier := n.leaveSaved(racePair(t, alias, ben))
	l.own = append(l.own, racePath(call[protocol.Uploaded](alias, http.MethodPost, "/api/me/games", uploadOf(wonGame(t, "lower-48"))).Code, 1))
	l.ids = []string{id, alias.Guest.ID}

	l.race = n.leaveSaved(racePair(t, l.visitor, ben))
	ghost := protocol.NewRoom{Ghost: &protocol.Run{Code: l.race.WatchCode, Race: 1, Player: id}}
	haunted := ben.join(call[protocol.Room](ben, http.MethodPost, "/api/rooms", ghost).Code)
	startRace(haunted)
	haunted.play("draw")
	haunted.giveUp()

	code := ben.create(wonDeal(t)).Code
	playing, watching := ben.join(code), l.join(code)
	watching.send(protocol.Sit{Watching: true})
	playing.until(func(r protocol.Room) bool { return len(r.Watchers) == 1 })
	startRace(playing)
	playing.play("draw")
	playing.giveUp()
	for _, room := range []protocol.Room{earlier, l.race, n.leaveSaved(haunted), n.leaveSaved(playing, watching)} {
		l.shared = append(l.shared, "/api/rooms/"+room.Code, racePath(room.WatchCode, 1), racePath(room.WatchCode, 1)+"/replay")
	}

	group := func(founder, member visitor, name string) string {
		path := "/api/daily/groups/" + call[protocol.Group](founder, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: name}).ID
		call[protocol.Group](member, http.MethodPost, path+"/members", nil)
		return path
	}
	club, office := group(l.visitor, ben, leaverName+"’s club"), group(ben, l.visitor, "Office")
	call[protocol.GroupList](ben, http.MethodDelete, office+"/members/"+id, nil)

	// The merge has yet to move anything.
	must(0, player.Guests{Store: n.store, Now: func() int64 { return s.now().UnixMilli() }}.Merge(t.Context(), alias.Guest.ID, id))(t)

	// A public room is listed, but has no chat.
	public := call[protocol.Room](l.visitor, http.MethodPost, "/api/match", nil)
	l.join(public.Code)
	l.lobby = l.create(protocol.Choices{})
	l.seat, l.others = l.join(l.lobby.Code), ben.join(l.lobby.Code)
	l.seat.send(protocol.Say{Text: "Hello"})
	await[protocol.Chat](l.others)
	l.shared = append(l.shared, club, office, "/api/daily", "/api/daily/groups", "/api/me/rivals", "/api/rooms", "/api/rooms/"+l.lobby.Code,
		"/api/rooms/"+public.Code, "/r/"+l.lobby.Code, racePath(l.race.WatchCode, 1)+"/results.csv")
	return l
}

func (l *leaver) addWaysIn(t *testing.T, n *node) {
	page := l.at(n)
	page.HTTP = &http.Client{Transport: pageAt{"cards.example", http.DefaultTransport}}
	challenge := call[protocol.PasskeyChallenge](page, http.MethodPost, "/api/me/passkeys/challenges", nil)
	call[protocol.Account](page, http.MethodPost, "/api/me/passkeys", passkeytest.New("https://cards.example").Create(challenge))
	l.recovery = call[protocol.Recovery](page, http.MethodPost, "/api/me/recovery", nil)
	second := call[protocol.Guest](n.anyone(), http.MethodPost, "/api/recoveries", l.recovery)
	for _, token := range []string{l.Guest.Token, second.Token} {
		l.secrets = append(l.secrets, fmt.Sprintf("%x", sha256.Sum256([]byte(token))))
	}
	l.secrets = append(l.secrets, "recovery/", `"passkeys"`)
}

// naming returns the shared routes that show the name to the rival.
func (l *leaver) naming(n *node) []string {
	return slices.DeleteFunc(slices.Clone(l.shared), func(path string) bool {
		return !bytes.Contains(call[[]byte](l.rival.at(n), http.MethodGet, path, nil), []byte(leaverName))
	})
}

func (l *leaver) wantHidden(t *testing.T, n *node) {
	t.Helper()
	if naming := l.naming(n); len(naming) > 0 {
		t.Errorf("the name is still at %q", naming)
	}
	for _, path := range l.own {
		if status := n.status(http.MethodGet, path, ""); status != http.StatusNotFound {
			t.Errorf("%s answers %d", path, status)
		}
	}
	wantRefusal(t, l.at(n).failing(http.MethodGet, "/api/me", nil), protocol.Unauthorized)
	if n.anyone().failing(http.MethodPost, "/api/recoveries", l.recovery) == nil {
		t.Error("the recovery code still works")
	}
	if rows := n.anyone().race(l.race.WatchCode, 1).Standings; len(rows) != 2 || rows[1].Name != result.FormerName || rows[1].Home != 3 {
		t.Errorf("the shared race has the rows %+v", rows)
	}
	wantPlacings(t, n.anyone().daily("").Leaderboard, "1 A former player 4")
}

func TestADeletionHidesTheNameAtOnceAndClearsTheStoreThoughServersDieDoingIt(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		if !s.shared {
			s.open = storetest.BoltIn(t, t.TempDir(), s.now)
		}
		s.setClock("2028-02-28 12:00:00")
		n, _ := s.startMortal(1<<30, true)
		l := s.newLeaver(t, n)
		if naming := l.naming(n); len(naming) < len(l.shared) {
			t.Fatalf("beforehand, of\n%q only\n%q have the name", l.shared, naming)
		}
		for _, secret := range l.secrets {
			if len(n.holders(secret)) == 0 {
				t.Fatalf("beforehand, the scan doesn't find %s", secret)
			}
		}

		call[protocol.Deleted](l.visitor, http.MethodDelete, "/api/me", nil)
		l.seat.closedWith(protocol.CloseRefused)
		l.others.until(func(r protocol.Room) bool { return in(r, l.visitor).Name != leaverName })
		l.wantHidden(t, n)
		if welcome := must(json.Marshal(n.anyone().watch(l.lobby.Code).Welcome))(t); bytes.Contains(welcome, []byte(leaverName)) || bytes.Contains(welcome, []byte("Hello")) {
			t.Errorf("a spectator is welcomed with %s", welcome)
		}

		deleting := func() bool {
			s.advance(time.Second)
			return slices.ContainsFunc(n.holders("erase/"), func(item store.Item) bool { return strings.HasPrefix(item.Name, "erase/") })
		}
		for _, changes := range []int64{8, 20} {
			n.stop()
			var link *mortalStore
			n, link = s.startMortal(changes, false)
			eventually(t, "the server dies", func() bool { return !deleting() || link.dead() })
			if !deleting() {
				t.Fatalf("the deletion ended within %d changes", changes)
			}
		}
		n.stop()
		n = s.start()
		eventually(t, "the deletion ends", func() bool { return !deleting() })
		l.wantHidden(t, n)

		traces := append(l.secrets, leaverName)
		for _, item := range n.holders(traces...) {
			if !strings.HasPrefix(item.Name, "race/") || item.Keep <= 0 || item.Keep > DefaultRetention {
				t.Errorf("%s has the name or a secret, and lasts for %v", item.Name, item.Keep)
			}
		}
		for _, item := range n.holders(l.ids...) {
			if slices.ContainsFunc(l.ids, func(id string) bool { return strings.Contains(item.Name, id) }) && !strings.HasPrefix(item.Name, "erased/") {
				t.Errorf("%s is left", item.Name)
			}
		}
		// Redis expires keys by the real clock.
		if !s.shared {
			s.advance(DefaultRetention + time.Hour)
			if left := n.holders(traces...); len(left) > 0 {
				t.Errorf("once the logs have expired, the name or a secret is in %v", left)
			}
		}
	})
}

func TestADeletionThatNamesAnotherPlayerDeletesNobody(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	wantRefusal(t, ann.failing(http.MethodDelete, "/api/me?player="+ben.Guest.ID, nil), protocol.Forbidden)
	call[protocol.Guest](ann, http.MethodGet, "/api/me", nil)
	call[protocol.Guest](ben, http.MethodGet, "/api/me", nil)
}
