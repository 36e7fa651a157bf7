package bolt

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"fortyrace/server/internal/store"
)

const writerDir = "FORTYRACE_TEST_WRITER_DIR"

func TestMain(m *testing.M) {
	if dir := os.Getenv(writerDir); dir != "" {
		writeUntilKilled(dir)
	}
	goleak.VerifyTestMain(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, dir string) *Store {
	s := must(Open(dir, nil, nil))
	t.Cleanup(func() { s.Close() })
	return s
}

// step is the append of a log's nth record.
func step(log string, n int) store.Append {
	return store.Append{Log: log, Head: store.Head{Len: n - 1, ID: uint64(n - 1)}, Record: store.Record{ID: uint64(n), Data: bytes.Repeat([]byte{byte(n)}, 40)}}
}

func add(s *Store, batch ...store.Append) error {
	for _, result := range s.Append(context.Background(), batch) {
		if result.Err != nil {
			return result.Err
		} else if result.Outcome != store.Stored {
			return fmt.Errorf("outcome %d", result.Outcome)
		}
	}
	return nil
}

// length also checks that the log is made of its steps.
func length(s *Store, log string) int {
	records := must(s.Read(context.Background(), log))
	for i, r := range records {
		if want := step(log, i+1).Record; r.ID != want.ID || !bytes.Equal(r.Data, want.Data) {
			panic(fmt.Sprintf("record %d of %s is %v", i+1, log, r))
		}
	}
	return len(records)
}

// entry is an index's nth entry. Later entries fall between the earlier ones.
func entry(n int) string { return fmt.Sprint(n%7, "/", n) }

// size also checks that the index is made of its first entries, in order.
func size(s *Store, index string) int {
	ctx := context.Background()
	want := make([]string, must(s.Summarize(ctx, []string{index}))[0].Size)
	for i := range want {
		want[i] = entry(i + 1)
	}
	slices.Sort(want)
	if got := must(s.Entries(ctx, index, "", math.MaxInt)); !slices.Equal(got, want) {
		panic(fmt.Sprintf("%s has %q, want %q", index, got, want))
	}
	return len(want)
}

// writeUntilKilled prints each step once it is stored, and flushes all the while.
func writeUntilKilled(dir string) {
	s := must(Open(dir, nil, nil))
	go func() {
		for {
			must(0, s.flush())
		}
	}()
	for n := length(s, "a") + 1; ; n++ {
		must(0, s.Insert(context.Background(), "index", entry(n)))
		must(0, add(s, step("a", n), step("b", n)))
		fmt.Println(n)
	}
}

func TestKillingTheProcessLosesNothingAcknowledged(t *testing.T) {
	dir := t.TempDir()
	for round := range 20 {
		writer := exec.Command(os.Args[0])
		writer.Env, writer.Stderr = append(os.Environ(), writerDir+"="+dir), os.Stderr
		lines := bufio.NewScanner(must(writer.StdoutPipe()))
		must(0, writer.Start())
		acked := 0
		for n := 0; lines.Scan(); n++ {
			if acked = must(strconv.Atoi(lines.Text())); n == round*3 {
				must(0, writer.Process.Kill())
			}
		}
		if _ = writer.Wait(); acked == 0 {
			t.Fatal("the writer stored nothing")
		}
		// A copy is checked, so that the next writer has to recover from the crash itself.
		s := open(t, crashCopy(t, dir))
		if a, b := length(s, "a"), length(s, "b"); a != b || a < acked || a > acked+1 {
			t.Fatalf("%d steps were acknowledged, and the logs have %d and %d", acked, a, b)
		}
		if entries := size(s, "index"); entries < length(s, "a") || entries > acked+1 {
			t.Fatalf("%d steps were acknowledged, and the index has %d", acked, entries)
		}
	}
}

// crashCopy copies a directory as a crash would leave it.
func crashCopy(t *testing.T, dir string) string {
	to := t.TempDir()
	must(0, os.CopyFS(to, os.DirFS(dir)))
	return to
}

// crashedStore returns a store with three unflushed steps, its journal file, and where each frame ends.
func crashedStore(t *testing.T) (dir, journal string, ends []int) {
	dir = t.TempDir()
	s := open(t, dir)
	// Earlier generations leave their frames in both files.
	for n := 1; n <= 20; n++ {
		if must(0, add(s, step("old", n))); n%10 == 0 {
			must(0, s.flush())
		}
	}
	for n := 1; n <= 3; n++ {
		must(0, add(s, step("new", n)))
		ends = append(ends, int(s.journal.size.Load()))
	}
	return dir, filepath.Base(s.journal.files[s.journal.generation%2].Name()), ends
}

func TestATornLastWriteIsDroppedWhole(t *testing.T) {
	dir, journal, ends := crashedStore(t)
	whole := must(os.ReadFile(filepath.Join(dir, journal)))[:4096]
	for cut := ends[1]; cut < ends[2]; cut += 7 {
		for _, torn := range [][]byte{whole[:cut], slices.Concat(whole[:cut], []byte{^whole[cut]}, whole[cut+1:])} {
			crashed := crashCopy(t, dir)
			must(0, os.WriteFile(filepath.Join(crashed, journal), torn, 0o600))
			s := open(t, crashed)
			if old, got := length(s, "old"), length(s, "new"); old != 20 || got != 2 {
				t.Fatalf("torn at %d: the logs have %d and %d records", cut, old, got)
			}
			must(0, add(s, step("new", 3)))
		}
	}
}

func TestACrashInMidFlushReplaysBothJournals(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	write := func(n int) {
		must(0, add(s, step("a", n)))
		must(0, s.Insert(t.Context(), "index", entry(n), entry(1)))
	}
	// The file, the journal being flushed and the current one each get ten steps or more.
	n := 0
	for n < 20 {
		n++
		if write(n); n == 10 {
			must(0, s.flush())
		}
	}
	// An open transaction holds the flush up after it has changed journals.
	tx := must(s.file.db.Begin(true))
	flushed := make(chan error)
	go func() { flushed <- s.flush() }()
	for since := 0; since < 10; {
		s.mu.RLock()
		if s.flushing.changes != nil {
			since++
		}
		s.mu.RUnlock()
		n++
		write(n)
	}
	crashed := crashCopy(t, dir)
	count := func(s *Store) [2]int { return [2]int{length(s, "a"), size(s, "index")} }
	want, during := [2]int{n, n}, count(s)
	must(0, tx.Rollback())
	must(0, <-flushed)
	if after, recovered := count(s), count(open(t, crashed)); during != want || after != want || recovered != want {
		t.Fatalf("of %d records and entries: %d during the flush, %d after it, %d after a crash", n, during, after, recovered)
	}
}
