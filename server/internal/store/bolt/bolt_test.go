package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

func mark(s *Store, format int64) {
	must(0, s.file.db.Update(func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, appendInt(nil, format)) }))
}

func TestAnOlderFormatStaysUntilItIsRaised(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	s := open(t, dir)
	mark(s, 1)
	must(0, s.Close())
	s = open(t, dir)
	opened := must(s.Format(ctx))
	must(0, s.SetFormat(ctx, 2))
	if crashed := must(open(t, crashCopy(t, dir)).Format(ctx)); opened != 1 || crashed != 2 {
		t.Errorf("format %d after opening, and %d after raising it and a crash", opened, crashed)
	}
}

func TestOpenRefusesInOneLine(t *testing.T) {
	held, newer, junk := t.TempDir(), t.TempDir(), t.TempDir()
	open(t, held)
	s := open(t, newer)
	mark(s, store.Format+1)
	must(0, errors.Join(s.Close(), os.WriteFile(filepath.Join(junk, fileName), make([]byte, 1<<16), 0o600)))
	for dir, want := range map[string]string{held: "in use by another fortyrace", newer: "run a newer fortyrace", junk: "cannot open the store"} {
		if _, err := Open(dir, nil, nil); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestCheckingHeadsWritesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	must(0, add(s, step("a", 1)))
	before := s.journal.size.Load()
	must(0, add(s, store.Append{Log: "a", Head: store.Head{Len: 1, ID: 1}, Due: store.Never}, store.Append{Log: "b"}))
	must(s.Claim(t.Context(), 9, 10, 9))
	if s.journal.size.Load() != before {
		t.Error("the journal grew")
	}
}

func TestWaitingWritersOfAllKindsShareOneFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		s.commitLock <- struct{}{}
		var writers sync.WaitGroup
		writers.Go(func() { must(0, add(s, step("a", 1))) })
		writers.Go(func() { must(0, s.Put(ctx, "a", nil, 0)) })
		writers.Go(func() { must(0, s.Rank(ctx, "a", 0, store.Ranked{})) })
		writers.Go(func() { must(0, s.Push(ctx, "a", nil, 0)) })
		synctest.Wait()
		<-s.commitLock
		writers.Wait()
		payload := s.journal.frameAt(s.journal.generation, must(os.ReadFile(s.journal.files[s.journal.generation%2].Name())))
		if payload == nil || int64(frameHeader+len(payload)) != s.journal.size.Load() || len(s.recent.changes) != 7 {
			t.Errorf("the first frame has %d of %d bytes, for %d keys", len(payload), s.journal.size.Load(), len(s.recent.changes))
		}
	})
}

func TestAnOverlongNameIsRefusedAlone(t *testing.T) {
	s := open(t, t.TempDir())
	results := s.Append(t.Context(), []store.Append{step(strings.Repeat("a", 40_000), 1), step("b", 1)})
	if results[0].Err == nil || results[1].Outcome != store.Stored || s.Insert(t.Context(), "a", strings.Repeat("a", 40_000)) == nil || s.flush() != nil {
		t.Errorf("%+v", results)
	}
}

func TestExpiryDeletesSoThatSizeLevelsOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		var sizes []int64
		for round := range 8 {
			var batch []store.Append
			for i := range 600 {
				a := step(fmt.Sprint(round, "/", i), 1)
				a.Keep, a.Due = time.Minute, 1<<50
				batch = append(batch, a)
			}
			name := fmt.Sprint(round)
			must(0, errors.Join(add(s, batch...), s.Put(ctx, name, nil, time.Minute),
				s.Rank(ctx, name, time.Minute, store.Ranked{Member: "m"}), s.Push(ctx, name, nil, time.Minute)))
			time.Sleep(time.Minute + 2*flushEvery) // on the fake clock
			synctest.Wait()
			must(0, s.file.db.View(func(tx *bbolt.Tx) error {
				if keys := tx.Bucket(dataBucket).Stats().KeyN; keys+len(s.due.scores)+len(s.sets) != 0 {
					t.Fatalf("left: %d keys, %d due logs, %d sets", keys, len(s.due.scores), len(s.sets))
				}
				sizes = append(sizes, tx.Size())
				return nil
			}))
		}
		if sizes[7] > sizes[2] {
			t.Errorf("sizes: %d", sizes)
		}
	})
}

func TestTheGivenClockDrivesExpiry(t *testing.T) {
	var now atomic.Int64
	now.Store(1000)
	s := must(Open(t.TempDir(), func() time.Time { return time.UnixMilli(now.Load()) }, nil))
	defer s.Close()
	must(0, s.Put(t.Context(), "a", nil, time.Second))
	now.Store(1999)
	must(s.Get(t.Context(), "a"))
	now.Store(2000)
	if _, err := s.Get(t.Context(), "a"); !errors.Is(err, store.ErrNotFound) || must(s.Now(t.Context())).UnixMilli() != 2000 {
		t.Fatal(err)
	}
}

// Batches of eight over 500 logs: through the journal, and as a bbolt commit each.
func BenchmarkAppendOfEight(b *testing.B) {
	for _, way := range []string{"journal", "bbolt-alone"} {
		b.Run(way, func(b *testing.B) {
			s := open(b, b.TempDir())
			batch := make([]store.Append, 8)
			for n := 0; b.Loop(); {
				for i := range batch {
					batch[i] = step(fmt.Sprint("race/", n*37%500), n/500+1)
					n++
				}
				if way == "journal" {
					must(0, add(s, batch...))
					continue
				}
				pending := changes{}
				must(0, s.withView(pending, func(v *view) {
					for i := range batch {
						s.append(v, &batch[i])
					}
				}))
				must(0, s.file.save(pending, 0))
			}
		})
	}
}

func TestALongSweepFlushesAsItGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		// Long names make the deletions fill the journal with few records.
		batch := make([]store.Append, 100)
		for n := 1; n <= 25; n++ {
			for i := range batch {
				batch[i] = step(fmt.Sprintf("%01000d", i), n)
				batch[i].Keep = time.Second
			}
			must(0, add(s, batch...))
		}
		time.Sleep(flushEvery) // on the fake clock
		synctest.Wait()
		s.mu.RLock()
		defer s.mu.RUnlock()
		// A flush in mid-sweep leaves only the later deletions in memory. One after the sweep would leave none.
		if deleted := len(s.recent.changes); deleted == 0 || deleted*1000 > flushSize {
			t.Errorf("the sweep did not flush as it went: %d deleted keys are in memory", deleted)
		}
	})
}

// A file with 100,000 values of 2 KB and as many index entries: about that many finished games.
func BenchmarkRepair(b *testing.B) {
	s := open(b, b.TempDir())
	for n := 0; n < 100_000; {
		must(0, s.write(func(v *view) {
			for range 1000 {
				n++
				putValue(v, fmt.Sprint("result/", n*7919%100_000), make([]byte, 2000), 0)
				v.put(string(kindIndex.parts(fmt.Sprint("history/", n%5000)))+fmt.Sprint(n), entryData)
			}
		}))
	}
	must(0, s.flush())
	for b.Loop() {
		zeroPage(s.dir, int(s.file.committed.Load().freelist))
		must(0, errors.Join(s.Put(b.Context(), "new", nil, 0), s.flush()))
		must(0, os.Remove(originals(s.dir)[0]))
	}
	b.ReportMetric(float64(s.file.committed.Load().pages)*float64(pageSize)/1e6, "MB")
}
