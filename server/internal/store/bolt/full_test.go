//go:build linux || darwin

package bolt

import (
	"errors"
	"syscall"
	"testing"

	"fortyrace/server/internal/store"
)

func TestAFullDiskRefusesWritesUntilThereIsRoom(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	var usual syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	makeRoom := func() { must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	defer makeRoom()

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
	if got := length(open(t, snapshot(t, dir)), "a"); got != n-1 {
		t.Errorf("a crash keeps %d of %d records", got, n-1)
	}
	must(0, errors.Join(add(s, step("a", n), big(n)), s.Close()))
	if got := length(open(t, dir), "a"); got != n {
		t.Errorf("%d of %d records are left", got, n)
	}
}
