//go:build linux || darwin

package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/disktest"
)

func TestAFullDiskRefusesWritesUntilThereIsRoom(t *testing.T) { disktest.InOwnProcess(t, testFullDisk) }

func testFullDisk(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	makeRoom := disktest.LimitFiles(t, 1<<20)

	big := func(n int) store.Append {
		a := step("big", n)
		a.Record.Data = make([]byte, 30_000)
		return a
	}
	n, err := 0, error(nil)
	for ; err == nil; n++ {
		err = add(s, step("a", n+1), big(n+1))
		_ = s.flush() // the file fills up first, and then the journal
	}
	if !errors.Is(err, store.ErrFull) || !errors.Is(s.flush(), store.ErrFull) || length(s, "a") != n-1 {
		t.Fatalf("at step %d, with %d stored: %v", n, length(s, "a"), err)
	}

	makeRoom()
	if got := length(open(t, crashCopy(t, dir)), "a"); got != n-1 {
		t.Errorf("a crash keeps %d of %d records", got, n-1)
	}
	must(0, errors.Join(add(s, step("a", n), big(n)), s.Close()))
	if got := length(open(t, dir), "a"); got != n {
		t.Errorf("%d of %d records are left", got, n)
	}
}

func TestAFullStoreWarnsIsReadAndRecoversByItself(t *testing.T) {
	disktest.InOwnProcess(t, testFullStore)
}

func testFullStore(t *testing.T) {
	// Under the first limit the journal can't grow either. Under the second it reaches its own.
	for _, limit := range []int{1 << 20, journalLimit + 4<<20} {
		synctest.Test(t, func(t *testing.T) {
			dir, ctx := t.TempDir(), t.Context()
			s, log, err := openLogged(t, dir)
			expired := step("expired", 1)
			expired.Keep = time.Millisecond
			must(0, add(must(s, err), step("a", 1), expired))
			makeRoom := disktest.LimitFiles(t, limit)
			for n := 0; err == nil; n++ {
				err = s.Put(ctx, fmt.Sprint(n), make([]byte, limit/8), 0)
				time.Sleep(flushEvery) // on the fake clock
				synctest.Wait()
			}
			if !errors.Is(err, store.ErrFull) || strings.Count(log.String(), "cannot write to fortyrace.db") != 1 {
				t.Fatalf("the last write gave %v, and the log says %s", err, log)
			}
			if limit > journalLimit && s.Ready(ctx) == nil {
				t.Error("the store is ready, and takes no writes")
			}

			big := step("b", 1)
			big.Record.Data = make([]byte, limit)
			results := s.Append(ctx, []store.Append{{Log: "a"}, {Log: "expired"}, big})
			if len(results[0].Missed) != 1 || results[1].Outcome != store.Stored || !errors.Is(results[2].Err, store.ErrFull) {
				t.Errorf("two reads and a write gave %+v", results)
			}
			if !errors.Is(s.Ready(ctx), store.ErrFull) || !strings.Contains(log.String(), "refuses writes") {
				t.Errorf("readiness is %v, and the log says %s", s.Ready(ctx), log)
			}
			must(s.Claim(ctx, 1, 2, 9))
			want, _ := contents(t, s)
			must(0, s.Close())
			s, log, err = openLogged(t, dir)
			if got, _ := contents(t, must(s, err)); len(got) != len(want) || add(s, big) == nil {
				t.Errorf("after a restart the full store has %d of %d keys", len(got), len(want))
			}

			makeRoom()
			time.Sleep(retryEvery)
			synctest.Wait()
			if err := s.Ready(ctx); err != nil || !strings.Contains(log.String(), "takes writes again") || add(s, big) != nil {
				t.Errorf("with room, readiness is %v, and the log says %s", err, log)
			}
		})
	}
}

func TestARepairThatLacksRoomIsTriedAgain(t *testing.T) {
	disktest.InOwnProcess(t, testRepairWithoutRoom)
}

func testRepairWithoutRoom(t *testing.T) {
	dir := smallStore(t)
	must(0, open(t, dir).Close())
	id := pageHolding(dir, kindValue.key("value6"))
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, dir), t.Context()
		zeroPage(dir, id)
		makeRoom := disktest.LimitFiles(t, 8*pageSize)
		_, err := s.Get(ctx, "value6")
		if files := must(os.ReadDir(dir)); !errors.Is(err, store.ErrFull) || s.Ready(ctx) == nil || len(files) != 3 || length(s, fmt.Sprintf("%060d", 0)) != 6 {
			t.Errorf("the read gives %v, readiness is %v, and the folder has %v", err, s.Ready(ctx), files)
		}
		makeRoom()
		time.Sleep(repairEvery + retryEvery) // on the fake clock
		synctest.Wait()
		if err := s.Ready(ctx); err != nil || len(originals(dir)) != 1 {
			t.Errorf("with room, readiness is %v", err)
		}
	})
}

func TestAFileThatIsCutWhileOpenFailsWithAReason(t *testing.T) {
	t.Parallel()
	sound := smallStore(t)
	for _, pages := range []int{0, 1, 2, 20} {
		dir, ctx := crashCopy(t, sound), t.Context()
		s := open(t, dir)
		must(0, os.Truncate(filepath.Join(dir, fileName), int64(pages*pageSize)))
		_, read := s.Get(ctx, "value6")
		must(0, s.Put(ctx, "new", nil, 0))
		for _, err := range []error{read, s.flush(), s.Ready(ctx)} {
			if err == nil || !strings.Contains(err.Error(), "is cut short") {
				t.Errorf("cut to %d pages: %v", pages, err)
			}
		}
		must(0, s.Close())
	}
}
