package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

const (
	// page is how many members of a set, or entries of an index, go on a line.
	page = 5000
	// savedRooms starts the names of the values that the hub writes for finished rooms.
	savedRooms = "room/"
)

// Export writes all that a store keeps, but for its queues and transient names. Servers may be running.
// The backup of a store.Snapshotter is one moment. For any other store, see exporter.all.
func Export(ctx context.Context, from store.Reader, w io.Writer) (Summary, error) {
	e := exporter{from: from, seen: map[store.Kind]map[string]bool{}}
	if st, ok := from.(store.Snapshotter); ok {
		snapshot, err := st.Snapshot()
		if err != nil {
			return Summary{}, err
		}
		defer snapshot.Close()
		e = exporter{from: snapshot}
	}
	now, err := e.from.Now(ctx)
	if err != nil {
		return Summary{}, err
	}
	// The format is read first, so that a store that is migrated meanwhile is
	// exported as one that still needs migrating.
	format, err := e.from.Format(ctx)
	if err != nil {
		return Summary{}, err
	}
	if e.out, err = newWriter(w, format, now); err != nil {
		return Summary{}, err
	}
	if err := e.all(ctx); err != nil {
		return e.Summary, err
	}
	return e.Summary, e.out.finish()
}

// An exporter passes over what has expired since the scan found it.
type exporter struct {
	Summary
	from store.Reader
	out  *writer
	// seen has the names that scans have found. It is nil for a snapshot, which gives each name once.
	seen map[store.Kind]map[string]bool
}

// all reads effects before their causes, so that a store that changes meanwhile still gives a backup that is whole.
// A finish is written to the race's log, then as a result, then as jobs, and last to histories and leaderboards.
// So wherever the backup has a trace of a finish, it has the finished log too, from which an import makes up the
// rest. That takes an export of less than race.LogGrace, after which a finished log is gone.
func (e *exporter) all(ctx context.Context) error {
	// The races are listed before any is read, so that one whose rematch is in the backup is read as finished.
	var races []line
	noteRace := func(_ context.Context, l line) error {
		races = append(races, l)
		return nil
	}
	for _, pass := range []struct {
		kind   store.Kind
		wanted func(name string) bool
		export func(context.Context, line) error
	}{
		// A job that keeps failing can outlast its race's log, so jobs are read before what they write.
		{store.KindLog, func(name string) bool { return !isRaceLog(name) }, e.log},
		{store.KindIndex, anyName, e.index},
		// An event that ends joins its group's past, which is a set, and then leaves the group. In this order, one of them has it.
		{store.KindValue, isGroup, e.value},
		{store.KindRanks, anyName, e.ranks},
		{store.KindValue, func(name string) bool { return !isGroup(name) }, e.value},
		{store.KindLog, isRaceLog, noteRace},
	} {
		if err := e.scan(ctx, pass.kind, pass.wanted, pass.export); err != nil {
			return err
		}
	}
	for _, l := range races {
		if err := cmp.Or(ctx.Err(), e.log(ctx, l)); err != nil {
			return err
		}
	}
	if e.seen == nil {
		return nil
	}
	// A second look finds the newest races' players and codes, and the parts that belong to an exported result.
	// It leaves out the two things that would contradict a log that was read while its race still ran.
	return e.scan(ctx, store.KindValue, func(name string) bool {
		return !archive.IsResultKey(name) && !strings.HasPrefix(name, savedRooms)
	}, e.value)
}

func anyName(string) bool { return true }

func isGroup(name string) bool { return strings.HasPrefix(name, "daily/group/") }

func isRaceLog(name string) bool { return strings.HasPrefix(name, race.LogKind+"/") }

// scan exports the wanted names that no scan has found before.
func (e *exporter) scan(ctx context.Context, kind store.Kind, wanted func(string) bool, export func(context.Context, line) error) error {
	if e.seen != nil && e.seen[kind] == nil {
		e.seen[kind] = map[string]bool{}
	}
	return e.from.Scan(ctx, kind, "", func(item store.Item) error {
		if !wanted(item.Name) || e.seen[kind][item.Name] || strings.HasPrefix(item.Name, transient) {
			return nil
		}
		if e.seen != nil {
			e.seen[kind][item.Name] = true
		}
		return export(ctx, line{Kind: kinds[kind], Name: text(item.Name), KeepMs: item.Keep.Milliseconds()})
	})
}

func (e *exporter) log(ctx context.Context, l line) error {
	records, err := e.from.Read(ctx, string(l.Name))
	if errors.Is(err, store.ErrDamaged) {
		e.Damaged = append(e.Damaged, string(l.Name))
		return nil
	}
	if err != nil || len(records) == 0 {
		return err
	}
	for _, r := range records {
		l.Records = append(l.Records, record(r))
	}
	e.count(&l)
	return e.out.Encode(l)
}

func (e *exporter) value(ctx context.Context, l line) (err error) {
	if l.Value, err = e.from.Get(ctx, string(l.Name)); errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	e.count(&l)
	return e.out.Encode(l)
}

// ranks reads pages that overlap, because positions shift when a set changes between two of them.
func (e *exporter) ranks(ctx context.Context, l line) error {
	var last *store.Ranked
	isNew := func(m store.Ranked) bool {
		return last == nil || cmp.Or(cmp.Compare(m.Score, last.Score), cmp.Compare(m.Member, last.Member)) > 0
	}
	for from := 0; ; {
		members, err := e.from.Range(ctx, string(l.Name), from, page)
		if err != nil {
			return err
		}
		if from > 0 && (len(members) == 0 || isNew(members[0])) {
			from = max(0, from-page/2) // Members were removed, so some may have slipped to before this page.
			continue
		}
		if first := slices.IndexFunc(members, isNew); first >= 0 {
			if last == nil {
				e.Sets++
			}
			last, l.Members = &members[len(members)-1], l.Members[:0]
			for _, m := range members[first:] {
				l.Members = append(l.Members, member{text(m.Member), m.Score})
			}
			err = e.out.Encode(l)
		}
		if err != nil || len(members) < page {
			return err
		}
		from += page - 1
	}
}

func (e *exporter) index(ctx context.Context, l line) error {
	for after := ""; ; {
		entries, err := e.from.Entries(ctx, string(l.Name), after, page)
		if err != nil || len(entries) == 0 {
			return err
		}
		if after == "" {
			e.Indexes++
		}
		l.Entries = l.Entries[:0]
		for _, entry := range entries {
			l.Entries = append(l.Entries, []byte(entry))
		}
		if err := e.out.Encode(l); err != nil || len(entries) < page {
			return err
		}
		after = entries[len(entries)-1]
	}
}
