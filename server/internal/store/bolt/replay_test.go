package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantRefusal(t *testing.T, dir, what, words string) {
	t.Helper()
	if _, _, err := openLogged(t, dir); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %v, want %q", what, err, words)
	}
}

func TestDamageBeforeTheLastWriteIsRefused(t *testing.T) {
	t.Parallel()
	dir, journal, ends := crashedStore(t)
	dir = crashCopy(t, dir)
	sound := must(os.ReadFile(filepath.Join(dir, journal)))[:ends[2]]
	try := func(what string, at int, with []byte) {
		overwrite(dir, journal, at, with)
		wantRefusal(t, dir, what, journal+" is damaged")
		overwrite(dir, journal, 0, sound)
	}
	for at := range ends[1] {
		if at < frameHeader || at >= ends[0] {
			try(fmt.Sprint("byte ", at), at, []byte{^sound[at]})
		}
	}
	try("two frames zeroed", 0, make([]byte, ends[1]))

	// The refusal's advice works.
	must(0, errors.Join(os.Remove(filepath.Join(dir, journalName(0))), os.Remove(filepath.Join(dir, journalName(1)))))
	if s, log, err := openLogged(t, dir); length(must(s, err), "old") != 20 || !strings.Contains(log.String(), "journal file was missing") {
		t.Errorf("without journals, the log says %q", log)
	}
}

// crashedInMidFlush has two records in the journal that was being flushed, and a third in the other.
func crashedInMidFlush(t *testing.T) (dir, older string, lastFrame int) {
	dir = t.TempDir()
	s := open(t, dir)
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	must(0, add(s, step("a", 1)))
	older, lastFrame = journalName(int(s.journal.generation%2)), int(s.journal.size.Load())
	must(0, add(s, step("a", 2)))
	s.beginFlush()
	must(0, add(s, step("a", 3)))
	return crashCopy(t, dir), older, lastFrame
}

func TestTheEndOfTheOlderJournalIsTheMiddleOfTheTwo(t *testing.T) {
	t.Parallel()
	sound, older, lastFrame := crashedInMidFlush(t)
	for _, size := range []int{0, lastFrame, lastFrame + 20} {
		dir := crashCopy(t, sound)
		must(0, os.Truncate(filepath.Join(dir, older), int64(size)))
		wantRefusal(t, dir, fmt.Sprint("cut to ", size), older+" is damaged or cut short")
	}
	if got := length(open(t, sound), "a"); got != 3 {
		t.Errorf("undamaged, the log has %d records", got)
	}
}

func TestAFileThatIsOlderThanItsJournalsIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := open(t, dir)
	old := must(os.ReadFile(filepath.Join(dir, fileName)))
	for n := 1; n <= 9; n++ {
		must(0, errors.Join(add(s, step("a", n)), s.flush()))
		if n > 2 {
			copied := crashCopy(t, dir)
			must(0, os.WriteFile(filepath.Join(copied, fileName), old, 0o600))
			wantRefusal(t, copied, fmt.Sprint(n, " flushes behind"), "an older copy")
		}
	}
}
