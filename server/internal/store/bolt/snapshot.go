package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fortyrace/server/internal/store"
)

const (
	maxSnapshots = 4
	// maxUndo is the most memory that a snapshot takes. Past that it fails, and writers carry on.
	maxUndo = 16 << 20
	// undoOverhead is about what a key costs in a layer, beside its own bytes.
	undoOverhead = 128
)

var (
	errTooManySnapshots = fmt.Errorf("%d exports are under way already: wait for one to end", maxSnapshots)
	errSnapshotTooOld   = errors.New("the store changed too much while it was being read: export to a faster destination, or at a quieter time")
)

// snapshot is the store as it was at one moment. It holds no bbolt transaction, which would
// keep the file from growing. Instead each commit gives it the old data of the keys that change.
type snapshot struct {
	reader
	store  *Store
	at     time.Time
	format int

	// undo is changed under both commitLock and mu. It has no changes once it has outgrown maxUndo, or is closed.
	undo     layer
	undoSize int

	// sorted has the members of the set that was last asked for.
	sortedSet string
	sorted    []store.Ranked
}

// Snapshot implements store.Snapshotter.
func (s *Store) Snapshot() (store.Snapshot, error) {
	defer s.lockCommitsAndReads()()
	if len(s.snapshots) >= maxSnapshots {
		return nil, errTooManySnapshots
	}
	snap := &snapshot{store: s, at: s.now(), format: s.format, undo: layer{changes: changes{}}}
	snap.reader = reader{snap.read}
	s.snapshots = append(s.snapshots, snap)
	return snap, nil
}

func (snap *snapshot) Close() {
	defer snap.store.lockCommitsAndReads()()
	snap.undo = layer{}
	snap.store.snapshots = slices.DeleteFunc(snap.store.snapshots, func(other *snapshot) bool { return other == snap })
}

func (snap *snapshot) read(look func(*view)) error {
	tooOld := false
	err := snap.store.read(func(v *view) {
		if tooOld = snap.undo.changes == nil; !tooOld {
			v.layers[0], v.now = snap.undo, snap.at.UnixMilli()
			look(v)
		}
	})
	if tooOld {
		return errSnapshotTooOld
	}
	return err
}

// before returns what the keys of a commit in progress held until now.
func (v *view) before() changes {
	pending := v.layers[0]
	v.layers[0] = layer{}
	defer func() { v.layers[0] = pending }()
	old := make(changes, len(pending.changes))
	for key, data := range pending.changes {
		// A new record needs no undoing, as it lies past the end of its log. The exception
		// is in a log that replaces an expired one, where it may overwrite an old record.
		if key[0] != recordKeys || data == nil || v.expiredLog {
			old[key] = bytes.Clone(v.get(key))
		}
	}
	return old
}

func (snap *snapshot) keepLocked(old changes) {
	for key, data := range old {
		if snap.undo.changes == nil {
			return
		}
		if _, known := snap.undo.changes[key]; !known {
			snap.undo.put(key, data)
			snap.undoSize += len(key) + len(data) + undoOverhead
		}
		if snap.undoSize > maxUndo {
			snap.undo = layer{}
		}
	}
}

func (snap *snapshot) Now(context.Context) (time.Time, error) { return snap.at, nil }

func (snap *snapshot) Format(context.Context) (int, error) { return snap.format, nil }

func (snap *snapshot) Range(_ context.Context, set string, from, count int) ([]store.Ranked, error) {
	if snap.sorted == nil || snap.sortedSet != set {
		var members []store.Ranked
		for next, more := "", true; more; {
			var page []store.Ranked
			err := snap.read(func(v *view) {
				if _, more = v.header(kindSet, set); more {
					page, more = v.members(set, next)
				}
			})
			if err != nil {
				return nil, err
			}
			if members = append(members, page...); more {
				next = page[len(page)-1].Member + "\x00"
			}
		}
		slices.SortStableFunc(members, func(a, b store.Ranked) int { return cmp.Compare(a.Score, b.Score) })
		snap.sortedSet, snap.sorted = set, members
	}
	rest := snap.sorted[min(from, len(snap.sorted)):]
	return slices.Clone(rest[:min(count, len(rest))]), nil
}
