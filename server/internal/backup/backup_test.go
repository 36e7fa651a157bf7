package backup_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeLog(s store.Store, log string, firstID uint64, length int, keep time.Duration) (err error) {
	var head store.Head
	for i := range length {
		r := store.Record{ID: firstID + uint64(i), Data: []byte{0xff, byte(i)}}
		err = errors.Join(err, s.Append(context.Background(), []store.Append{{Log: log, Head: head, Record: r, Keep: keep}})[0].Err)
		head = head.After(r)
	}
	return err
}

func populate(t *testing.T, s store.Store, players, members int) store.Store {
	ctx := t.Context()
	board := make([]store.Ranked, members)
	entries := make([]string, members)
	for i := range board {
		entries[i] = fmt.Sprint("\x00\xfe\"", i)
		board[i] = store.Ranked{Member: fmt.Sprint("\xfe\"", i), Score: store.MaxScore - int64(i/2)}
	}
	err := errors.Join(
		writeLog(s, "race/A/1", math.MaxUint64-99, 20, 48*time.Hour), writeLog(s, "race/\xff/1", 1, 1, 0),
		s.Rank(ctx, "daily", 72*time.Hour, board...), s.Put(ctx, "empty", nil, 0),
		s.Insert(ctx, "daily", entries...), s.Insert(ctx, "games/\xff", "only"),
	)
	for i := range players {
		err = errors.Join(err, s.Put(ctx, fmt.Sprint("player/é\n", i), []byte{0, byte(i)}, time.Duration(i)*time.Hour))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// contents describes everything in a store, with keeps to the hour.
func contents(t *testing.T, s store.Store) map[string]string {
	ctx, all := t.Context(), map[string]string{}
	for kind, get := range map[store.Kind]func(string) any{
		store.KindLog:   func(name string) any { return must(s.Read(ctx, name)) },
		store.KindValue: func(name string) any { return must(s.Get(ctx, name)) },
		store.KindRanks: func(name string) any { return must(s.Range(ctx, name, 0, math.MaxInt)) },
		store.KindIndex: func(name string) any { return must(s.Entries(ctx, name, "", math.MaxInt)) },
	} {
		must(0, s.Scan(ctx, kind, "", func(item store.Item) error {
			all[fmt.Sprint(kind, " ", item.Name)] = fmt.Sprint(get(item.Name), item.Keep.Round(time.Hour))
			return nil
		}))
	}
	return all
}

func export(t *testing.T, s store.Store) []byte {
	var file bytes.Buffer
	must(backup.Export(t.Context(), s, &file))
	return file.Bytes()
}

// asItIs converts nothing.
type asItIs struct{}

func (asItIs) Begin(context.Context) error { return nil }

func (asItIs) ConvertLog(context.Context, string, []store.Record, time.Duration) (backup.Fate, error) {
	return backup.Write, nil
}

func restore(t *testing.T, file []byte, to store.Store, merge bool) (backup.Summary, error) {
	return must(backup.Check(t.Context(), bytes.NewReader(file))).Import(t.Context(), to, merge, asItIs{})
}

func TestAnInstallationMovesToRedisAndBackUnchanged(t *testing.T) {
	first := populate(t, storetest.Bolt(t)(), 200, 5100)
	want := contents(t, first)
	must(0, errors.Join(first.Put(t.Context(), "live/lease", nil, 0), first.Push(t.Context(), "deals", nil, 0)))

	from := first
	for _, to := range []store.Store{storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL})(), storetest.Bolt(t)()} {
		summary := must(restore(t, export(t, from), to, false))
		if got := fmt.Sprintf("%+v", summary); got != "{Logs:2 Values:201 Sets:1 Indexes:2 Races:2 Skipped:0 Damaged:[]}" {
			t.Errorf("imported %s", got)
		}
		if !maps.Equal(contents(t, to), want) {
			t.Fatalf("%T differs from the original", to)
		}
		if due := must(to.Claim(t.Context(), 1, 2, 9)); len(due) != 2 {
			t.Errorf("due logs: %q", due)
		}
		from = to
	}
}

func TestAnyChangedOrMissingByteIsRefused(t *testing.T) {
	zipped := export(t, populate(t, storetest.Bolt(t)(), 2, 2))
	plain := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(zipped)))))
	refused := func(file []byte) bool {
		_, err := backup.Check(t.Context(), bytes.NewReader(file))
		return errors.Is(err, backup.ErrUnreadable)
	}
	for _, file := range [][]byte{zipped, plain} {
		if refused(file) || !refused(bytes.Repeat(file, 2)) {
			t.Fatal("a sound backup must pass, and two in one file must not")
		}
		for i := range len(file) - 1 { // the last line's end is optional
			changed := bytes.Clone(file)
			changed[i] ^= 1
			unzipped := changed
			if zip, err := gzip.NewReader(bytes.NewReader(changed)); err == nil {
				unzipped, _ = io.ReadAll(zip)
			}
			if !refused(file[:i]) || !refused(changed) && !bytes.Equal(unzipped, plain) {
				t.Fatalf("damage at byte %d of %d passed", i, len(file))
			}
		}
	}
}

func TestANewerBackupSaysSo(t *testing.T) {
	_, err := backup.Check(t.Context(), strings.NewReader(fmt.Sprintf(`{"fortyraceBackup":%d}`+"\n", store.Format+1)))
	if !errors.Is(err, backup.ErrUnreadable) || !strings.Contains(err.Error(), "newer fortyrace") {
		t.Fatal(err)
	}
}

func TestABackupHasTheFormatOfItsStore(t *testing.T) {
	server := redistest.Start(t)
	server.Do("SET", "fortyrace:format", 1)
	s := storetest.Redis(t, redis.Options{URL: server.URL})()
	for _, format := range []int{1, store.Format} {
		must(0, s.SetFormat(t.Context(), format))
		if got := must(backup.Check(t.Context(), bytes.NewReader(export(t, s)))).Version(); got != format {
			t.Errorf("a store of format %d gave version %d", format, got)
		}
	}
}

func TestAStoreWithDataTakesABackupOnlyByMerging(t *testing.T) {
	source := populate(t, storetest.Bolt(t)(), 2, 2)
	file := export(t, source)
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		must(0, errors.Join(
			writeLog(s, "race/A/1", math.MaxUint64-99, 5, 48*time.Hour), // as an interrupted import left it
			writeLog(s, "race/\xff/1", 7, 2, 0), s.Put(t.Context(), "empty", []byte("mine"), 0),
			s.Rank(t.Context(), "daily", 0, store.Ranked{Member: "\xfe\"0", Score: 5}),
			s.Insert(t.Context(), "daily", "\x00\xfe\"1", "mine"),
		))
		before := contents(t, s)
		if _, err := restore(t, file, s, false); !errors.Is(err, backup.ErrNotEmpty) || !maps.Equal(contents(t, s), before) {
			t.Fatalf("without merging: %v", err)
		}

		want := contents(t, source)
		want["0 race/\xff/1"], want["1 empty"] = before["0 race/\xff/1"], before["1 empty"]
		want["2 daily"] = fmt.Sprint([]store.Ranked{{Member: "\xfe\"0", Score: 5}, {Member: "\xfe\"1", Score: store.MaxScore}}, time.Duration(0))
		want["3 daily"] = fmt.Sprint([]string{"\x00\xfe\"0", "\x00\xfe\"1", "mine"}, time.Duration(0))
		if summary := must(restore(t, file, s, true)); summary.Skipped != 2 || !maps.Equal(contents(t, s), want) {
			t.Fatalf("merged %+v into %q", summary, contents(t, s))
		}
	})
}

func TestADamagedLogIsNamedAndDoesNotStopTheExport(t *testing.T) {
	server := redistest.Start(t)
	s := populate(t, storetest.Redis(t, redis.Options{URL: server.URL})(), 1, 1)
	server.Do("LSET", server.Do("KEYS", "*race/A/1").([]any)[0], 3, "junk")
	if summary := must(backup.Export(t.Context(), s, io.Discard)); summary.Logs != 1 || fmt.Sprint(summary.Damaged) != "[race/A/1]" {
		t.Fatalf("%+v", summary)
	}
}

// shrinking removes a set's first members after each page that is read of it.
type shrinking struct{ store.Store }

func (s shrinking) Range(ctx context.Context, set string, from, count int) ([]store.Ranked, error) {
	page, err := s.Store.Range(ctx, set, from, count)
	for _, m := range must(s.Store.Range(ctx, set, 0, 3)) {
		err = errors.Join(err, s.Unrank(ctx, set, m.Member))
	}
	return page, err
}

func TestAMemberIsExportedThoughOthersLeaveItsSetMeanwhile(t *testing.T) {
	from := populate(t, storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL})(), 0, 10_100)
	to := storetest.Bolt(t)()
	must(restore(t, export(t, shrinking{from}), to, false))
	if got := len(must(to.Range(t.Context(), "daily", 0, math.MaxInt))); got != 10_100 {
		t.Errorf("the backup has %d members", got)
	}
}
