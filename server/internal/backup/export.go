package backup

import (
	"context"
	"errors"
	"io"
	"strings"

	"fortyrace/server/internal/store"
)

// page is how many members of a set, or entries of an index, go on a line.
const page = 5000

// Export writes all that a store keeps, but for its queues and transient names.
// Servers may be running: each log is then as it was at some moment of the export.
func Export(ctx context.Context, from store.Store, w io.Writer) (Summary, error) {
	now, err := from.Now(ctx)
	if err != nil {
		return Summary{}, err
	}
	// The format is read first, so that a store that is migrated meanwhile is
	// exported as one that still needs migrating.
	format, err := from.Format(ctx)
	if err != nil {
		return Summary{}, err
	}
	e := exporter{from: from}
	if e.out, err = newWriter(w, format, now); err != nil {
		return Summary{}, err
	}
	// Logs go first, so that every player of an exported race is exported too.
	for kind, export := range [...]func(context.Context, line) error{store.KindLog: e.log, store.KindValue: e.value, store.KindRanks: e.ranks, store.KindIndex: e.index} {
		seen := map[string]bool{}
		err := from.Scan(ctx, store.Kind(kind), "", func(item store.Item) error {
			if seen[item.Name] || strings.HasPrefix(item.Name, transient) {
				return nil
			}
			seen[item.Name] = true
			return export(ctx, line{Kind: kinds[store.Kind(kind)], Name: text(item.Name), KeepMs: item.Keep.Milliseconds()})
		})
		if err != nil {
			return e.Summary, err
		}
	}
	return e.Summary, e.out.finish()
}

// An exporter passes over what has expired since the scan found it.
type exporter struct {
	Summary
	from store.Store
	out  *writer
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

func (e *exporter) ranks(ctx context.Context, l line) error {
	for from := 0; ; from += page {
		members, err := e.from.Range(ctx, string(l.Name), from, page)
		if err != nil || len(members) == 0 {
			return err
		}
		if from == 0 {
			e.Sets++
		}
		l.Members = l.Members[:0]
		for _, m := range members {
			l.Members = append(l.Members, member{text(m.Member), m.Score})
		}
		if err := e.out.Encode(l); err != nil || len(members) < page {
			return err
		}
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
