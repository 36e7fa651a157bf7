package bolt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

var pageSize = os.Getpagesize()

// logBuffer is a log that can be read while it is written.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func openLogged(t *testing.T, dir string) (*Store, *logBuffer, error) {
	log := &logBuffer{}
	s, err := Open(dir, nil, slog.New(slog.NewTextHandler(log, nil)))
	if err == nil {
		t.Cleanup(func() { s.Close() })
	}
	return s, log, err
}

// smallStore has every kind of thing and every kind of page, and a last write that is only in the journal.
func smallStore(t *testing.T) (dir string) {
	dir = t.TempDir()
	s, ctx, random := open(t, dir), t.Context(), rand.NewChaCha8([32]byte{1})
	for n := 1; n <= 6; n++ {
		var batch []store.Append
		var members []store.Ranked
		var entries []string
		for i := range pageSize / 100 {
			name := fmt.Sprintf("%060d", i)
			batch = append(batch, step(name, n))
			members, entries = append(members, store.Ranked{Member: fmt.Sprint(name, n), Score: int64(i)}), append(entries, fmt.Sprint(name, n))
		}
		value := make([]byte, n*n*pageSize/12)
		must(random.Read(value))
		must(0, errors.Join(add(s, batch...), s.Rank(ctx, "set", 0, members...), s.Insert(ctx, "index", entries...),
			s.Put(ctx, fmt.Sprint("value", n), value, 0), s.Push(ctx, "queue", value[:50], 0), s.flush()))
	}
	must(0, errors.Join(s.Insert(ctx, "index", "last"), s.Put(ctx, "last", []byte("last"), 0)))
	return crashCopy(t, dir)
}

func recordText(r store.Record) string { return fmt.Sprint(r.ID, " ", string(r.Data)) }

// contents reads everything, and gives it under the keys that hold it. It leaves out the logs that it returns as damaged.
func contents(t *testing.T, r store.Reader) (all map[string]string, damaged []string) {
	ctx, all := context.Background(), map[string]string{}
	for what, k := range scanKinds {
		must(0, r.Scan(ctx, what, "", func(item store.Item) error {
			switch name := item.Name; k {
			case kindLog:
				records, err := r.Read(ctx, name)
				if errors.Is(err, store.ErrDamaged) {
					damaged = append(damaged, name)
					break
				}
				for i, record := range must(records, err) {
					all[k.part(name, int64(i))] = recordText(record)
				}
			case kindValue:
				if value, err := r.Get(ctx, name); !errors.Is(err, store.ErrNotFound) {
					all[k.key(name)] = string(must(value, err))
				}
			case kindSet:
				for _, m := range must(r.Range(ctx, name, 0, math.MaxInt)) {
					all[memberKey(name, m.Member)] = fmt.Sprint(m.Score)
				}
			case kindIndex:
				for _, entry := range must(r.Entries(ctx, name, "", math.MaxInt)) {
					all[string(k.parts(name))+entry] = ""
				}
			}
			return nil
		}))
	}
	return all, damaged
}

// pageInfo describes a page of a sound file. Its first is the page that it runs on from, or itself.
type pageInfo struct {
	kind  string
	first int
	keys  []string
}

func pagesOf(dir string) (list []pageInfo) {
	path := filepath.Join(dir, fileName)
	db, raw := must(bbolt.Open(path, 0o600, &bbolt.Options{ReadOnly: true, PreLoadFreelist: true})), must(os.ReadFile(path))
	defer db.Close()
	must(0, db.View(func(tx *bbolt.Tx) error {
		for id := 0; int64(id*pageSize) < tx.Size(); id = len(list) {
			p := must(tx.Page(id))
			info := pageInfo{kind: p.Type, first: id}
			switch p.Type {
			case "free":
				p.OverflowCount = 0
			case "leaf":
				for _, e := range page(raw[id*pageSize:]).elements() {
					info.keys = append(info.keys, string(e.key))
				}
			}
			list = append(list, slices.Repeat([]pageInfo{info}, 1+p.OverflowCount)...)
		}
		return nil
	}))
	return list
}

func pageHolding(dir, key string) int {
	return slices.IndexFunc(pagesOf(dir), func(p pageInfo) bool { return slices.Contains(p.keys, key) })
}

func overwrite(dir, name string, at int, with []byte) {
	file := must(os.OpenFile(filepath.Join(dir, name), os.O_WRONLY, 0))
	must(file.WriteAt(with, int64(at)))
	must(0, file.Close())
}

func zeroPage(dir string, id int) { overwrite(dir, fileName, id*pageSize, make([]byte, pageSize)) }

func originals(dir string) []string {
	return must(filepath.Glob(filepath.Join(dir, damagedPrefix+"*[0-9]")))
}

// checkLoss fails unless all that is missing from the store was on the damaged page, or is in a log that had a record there.
func checkLoss(t *testing.T, s *Store, want map[string]string, onPage []string) (lost int) {
	t.Helper()
	contents(t, s) // meets the damage
	got, damaged := contents(t, s)
	for _, log := range damaged {
		prefix := string(kindLog.parts(log))
		if !slices.ContainsFunc(onPage, func(key string) bool { return strings.HasPrefix(key, prefix) }) {
			t.Errorf("the log %s is damaged, and had no record on the page", log)
		}
	}
	for key, data := range want {
		if held, ok := got[key]; ok && held != data {
			t.Errorf("%q has changed", key)
		} else if !ok {
			lost++
			inDamagedLog := slices.ContainsFunc(damaged, func(log string) bool { return strings.HasPrefix(key, string(kindLog.parts(log))) })
			if !slices.Contains(onPage, key) && !inDamagedLog {
				t.Errorf("%q is lost, and was not on the page", key)
			}
		}
	}
	if len(got)+lost != len(want) {
		t.Errorf("%d keys have appeared", len(got)+lost-len(want))
	}
	ctx := t.Context()
	if size, entries := must(s.Summarize(ctx, []string{"index"}))[0].Size, must(s.Entries(ctx, "index", "", math.MaxInt)); size != len(entries) {
		t.Errorf("the index counts %d entries, and has %d", size, len(entries))
	}
	return lost
}

func TestAnyOnePageCostsAtMostWhatItHeld(t *testing.T) {
	sound := smallStore(t)
	want, _ := contents(t, open(t, crashCopy(t, sound)))
	pages, kinds := pagesOf(sound), map[string]bool{}
	for id, info := range pages {
		kinds[fmt.Sprint(info.kind, " ", info.first == id)] = true
		garbage := make([]byte, pageSize)
		must(rand.NewChaCha8([32]byte{byte(id)}).Read(garbage))
		for i, harm := range []struct {
			name    string
			from    int
			with    []byte
			running bool
		}{
			{"zeroed", 0, make([]byte, pageSize), false},
			{"garbage", 0, garbage, false},
			{"garbage after its header", pageHeader, garbage[pageHeader:], false},
			{"zeroed while running", 0, make([]byte, pageSize), true},
		} {
			if testing.Short() && id%16 != i {
				continue
			}
			t.Run(fmt.Sprintf("%s page %d %s", info.kind, id, harm.name), func(t *testing.T) {
				t.Parallel()
				dir, info := crashCopy(t, sound), info
				if !harm.running {
					overwrite(dir, fileName, id*pageSize+harm.from, harm.with)
				}
				s, log, err := openLogged(t, dir)
				if err != nil {
					t.Fatal(err)
				}
				if harm.running {
					info = pagesOf(crashCopy(t, dir))[id] // The start has flushed.
					overwrite(dir, fileName, id*pageSize+harm.from, harm.with)
				}
				lost := checkLoss(t, s, want, info.keys)
				if named := strings.Contains(log.String(), fmt.Sprintf("page %d ", info.first)) || strings.Contains(log.String(), fmt.Sprintf("page %d,", info.first)); lost > 0 && !named {
					t.Errorf("%d keys are lost, and the log says: %s", lost, log)
				}
				must(0, errors.Join(add(s, step("new", 1)), s.flush(), s.Ready(t.Context()), s.Close()))

				s = open(t, dir)
				after := maps.Clone(want)
				after[kindLog.part("new", 0)] = recordText(step("new", 1).Record)
				if again := checkLoss(t, s, after, info.keys); again != lost || len(originals(dir)) > 1 || lost > 0 && len(s.Damage()) == 0 {
					t.Errorf("%d keys are lost, and after a restart %d, with the originals %q", lost, again, originals(dir))
				}
				must(0, s.file.db.View(func(tx *bbolt.Tx) (err error) {
					for fault := range tx.Check() {
						err = errors.Join(err, fault)
					}
					return err
				}))
			})
		}
	}
	for _, kind := range []string{"meta true", "freelist true", "branch true", "leaf true", "leaf false", "free true"} {
		if !kinds[kind] {
			t.Errorf("the store has no page of the kind %q", kind)
		}
	}
}

func TestARepairKeepsTheOriginalAndNamesTheLossAtEachStart(t *testing.T) {
	t.Parallel()
	dir := smallStore(t)
	must(0, open(t, dir).Close())
	id := pageHolding(dir, memberKey("set", fmt.Sprintf("%060d3", 20)))
	zeroPage(dir, id)
	damaged := must(os.ReadFile(filepath.Join(dir, fileName)))
	for range 2 {
		s, log, err := openLogged(t, dir)
		contents(t, must(s, err))
		for _, want := range []string{fmt.Sprintf("page %d is damaged", id), "in the ranked set `set` to just before", "the ranked set `set` has", originals(dir)[0]} {
			if !strings.Contains(log.String(), strings.ReplaceAll(want, `\`, `\\`)) {
				t.Errorf("the log lacks %q: %s", want, log)
			}
		}
		must(0, s.Close())
	}
	if !bytes.Equal(must(os.ReadFile(originals(dir)[0])), damaged) {
		t.Error("the original has changed")
	}
	must(0, os.Remove(originals(dir)[0]))
	if _, log, _ := openLogged(t, dir); log.String() != "" {
		t.Errorf("with the original gone, the log says %s", log)
	}
}

func TestDamageIsRepairedWhoeverMeetsIt(t *testing.T) {
	sound, ctx := smallStore(t), t.Context()
	must(0, open(t, sound).Close())
	for name, meet := range map[string]func(s *Store) error{
		"a flush":   func(s *Store) error { return errors.Join(s.Put(ctx, "value1", nil, 0), s.flush()) },
		"the close": func(s *Store) error { return errors.Join(s.Put(ctx, "value1", nil, 0), s.Close()) },
		"the sweep": func(*Store) error {
			time.Sleep(flushEvery) // on the fake clock
			return nil
		},
		"many writers": func(s *Store) error {
			var writers sync.WaitGroup
			for i := range 8 {
				writers.Go(func() {
					must(s.Swap(ctx, "value1", nil, []byte{1}, 0))
					must(0, add(s, step(fmt.Sprint("new", i), 1)))
				})
			}
			writers.Wait()
			return nil
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			dir := crashCopy(t, sound)
			id := pageHolding(dir, kindValue.key("value1"))
			s := open(t, dir)
			zeroPage(dir, id)
			err := meet(s)
			if synctest.Wait(); err != nil || len(originals(dir)) != 1 {
				t.Errorf("%s: %v, with the originals %q", name, err, originals(dir))
			}
		})
	}
}

func TestAFileWithoutChecksumsIsRepairedToo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(0, createFile(filepath.Join(dir, fileName), meta{format: 1, salt: 7}))
	s := open(t, dir)
	for n := 1; n <= 300; n++ {
		must(0, s.Insert(t.Context(), "index", fmt.Sprintf("%0100d", n)))
	}
	want, _ := contents(t, s)
	must(0, s.Close())
	id := pageHolding(dir, string(kindIndex.parts("index"))+fmt.Sprintf("%0100d", 150))
	onPage := pagesOf(dir)[id].keys
	zeroPage(dir, id)
	s = open(t, dir)
	if lost := checkLoss(t, s, want, onPage); lost != len(onPage) || must(s.Format(t.Context())) != 1 {
		t.Errorf("%d keys are lost, of %d on the page", lost, len(onPage))
	}
}

func TestWorseDamageIsRefusedInOneLineAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	sound := smallStore(t)
	pages := pagesOf(sound)
	cutTo := func(size int) func(string) {
		return func(dir string) { must(0, os.Truncate(filepath.Join(dir, fileName), int64(size))) }
	}
	for _, c := range []struct {
		want string
		harm func(dir string)
	}{
		{"is missing or empty", cutTo(0)},
		{"is missing or empty", func(dir string) { must(0, os.Remove(filepath.Join(dir, fileName))) }},
		{"damaged at its start", cutTo(20)},
		{"damaged at its start", func(dir string) { overwrite(dir, fileName, 0, make([]byte, 2*pageSize)) }},
		{"is cut short", cutTo(pageSize)},
		{"is cut short", cutTo(len(pages) / 2 * pageSize)},
		{"is cut short", cutTo(len(pages)*pageSize - 1)},
		{"the rest cannot be found", func(dir string) {
			for id, p := range pages {
				if p.kind == "branch" || p.kind == "freelist" {
					zeroPage(dir, id)
				}
			}
		}},
	} {
		dir := crashCopy(t, sound)
		c.harm(dir)
		before, _ := os.ReadFile(filepath.Join(dir, fileName))
		for range 2 {
			if _, _, err := openLogged(t, dir); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %v, want %q", err, c.want)
			}
		}
		if after, _ := os.ReadFile(filepath.Join(dir, fileName)); !bytes.Equal(before, after) {
			t.Errorf("the file has changed, though it %s", c.want)
		}
	}
}
