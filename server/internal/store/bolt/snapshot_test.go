package bolt

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/store"
)

func TestASnapshotStaysAsItWasWhateverIsWritten(t *testing.T) {
	t.Parallel()
	var now atomic.Int64
	s, ctx := must(Open(t.TempDir(), func() time.Time { return time.UnixMilli(now.Load()) }, nil)), t.Context()
	defer s.Close()
	random := rand.New(rand.NewPCG(1, 2))
	change := func() {
		name, part, keep := fmt.Sprint(random.IntN(5)), fmt.Sprint(random.IntN(9)), time.Duration(random.IntN(40))*time.Millisecond
		switch now.Add(1); random.IntN(9) {
		case 0, 1, 2:
			head := store.Head{}.After(must(s.Read(ctx, name))...)
			must(0, add(s, store.Append{Log: name, Head: head, Record: store.Record{ID: random.Uint64() | 1, Data: []byte(part)}, Keep: keep}))
		case 3:
			must(0, s.Put(ctx, name, []byte(part), keep))
		case 4:
			must(0, errors.Join(s.Delete(ctx, name), s.Unrank(ctx, name, part)))
		case 5, 6:
			must(0, s.Rank(ctx, name, keep, store.Ranked{Member: part, Score: random.Int64N(4)}))
		case 7:
			must(0, s.Insert(ctx, name, fmt.Sprint(random.Int())))
		case 8:
			must(0, s.flush())
			s.sweep(firstHeader)
		}
	}
	for round := range 15 {
		want, _ := contents(t, s)
		snap := must(s.Snapshot())
		for range 40 {
			change()
			if got, damaged := contents(t, snap); !maps.Equal(got, want) || damaged != nil {
				t.Fatalf("round %d: the snapshot has %q, want %q", round, got, want)
			}
		}
		snap.Close()
		change()
	}
}

func TestAStalledSnapshotHoldsNobodyUpAndFailsAtItsLimit(t *testing.T) {
	t.Parallel()
	s, ctx := open(t, t.TempDir()), t.Context()
	const size = 1 << 20
	write := func() {
		for i := range maxUndo / size {
			must(0, s.Put(ctx, fmt.Sprint(i), make([]byte, size), 0))
		}
		must(0, s.flush())
	}
	early := must(s.Snapshot())
	write() // The file grows, and is mapped anew.
	late := must(s.Snapshot())
	write()
	if _, err := early.Get(ctx, "0"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("a snapshot from before the value gives %v", err)
	}
	if _, err := late.Get(ctx, "0"); !errors.Is(err, errSnapshotTooOld) || late.(*snapshot).undo.changes != nil {
		t.Errorf("a snapshot of values that have all changed gives %v", err)
	}

	for range maxSnapshots - 2 {
		must(s.Snapshot())
	}
	if _, err := s.Snapshot(); !errors.Is(err, errTooManySnapshots) {
		t.Errorf("one snapshot too many gives %v", err)
	}
	late.Close()
	must(s.Snapshot())
}
