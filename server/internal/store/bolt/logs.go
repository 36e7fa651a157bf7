package bolt

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"fortyrace/server/internal/store"
)

// Append commits the whole batch with one sync, or with none if it only checks heads.
func (s *Store) Append(_ context.Context, batch []store.Append) []store.Result {
	results := make([]store.Result, len(batch))
	err := s.write(func(v *view) {
		for i := range batch {
			results[i] = s.append(v, &batch[i])
		}
	})
	for i := 0; i < len(batch) && err != nil; i++ {
		// Rooms are read by appends that change nothing, and those must not fail with the rest.
		check := func(v *view) {
			if results[i] = s.append(v, &batch[i]); v.expiredLog && len(batch[i].Record.Data) == 0 {
				clear(v.layers[0].changes) // Deleting it can wait for the sweep.
			}
		}
		if !s.changesNothing(check) {
			results[i] = store.Result{Err: err}
		}
	}
	return results
}

func (s *Store) append(v *view, a *store.Append) store.Result {
	if err := checkName(a.Log); err != nil {
		return store.Result{Err: err}
	}
	old, _ := s.headerForWrite(v, kindLog, a.Log)
	if a.Head != (store.Head{Len: int(old.end), ID: old.lastID}) {
		return mismatch(v, a, old.end)
	}
	h := old
	if len(a.Record.Data) > 0 {
		record := appendInt(make([]byte, 0, 8+len(a.Record.Data)), int64(a.Record.ID))
		v.put(kindLog.part(a.Log, h.end), append(record, a.Record.Data...))
		h.end, h.lastID = h.end+1, a.Record.ID
	}
	if a.Due != 0 {
		h.due = max(a.Due, 0)
	}
	if a.Keep > 0 {
		h.expires = expiry(v.now, a.Keep)
	}
	if h.end > 0 && (h.end != old.end || h.due != old.due || h.expires != old.expires) {
		v.put(kindLog.key(a.Log), h.encode())
	}
	return store.Result{Outcome: store.Stored}
}

// mismatch explains an append whose head is not the log's.
func mismatch(v *view, a *store.Append, end int64) store.Result {
	known := int64(a.Head.Len)
	idAt := func(position int64) uint64 { return uint64(decodeInt(v.get(kindLog.part(a.Log, position)))) }
	if known < 0 || known >= end || known > 0 && idAt(known-1) != a.Head.ID {
		return store.Result{Outcome: store.Diverged}
	}
	if len(a.Record.Data) > 0 && idAt(known) == a.Record.ID {
		return store.Result{Outcome: store.Stored}
	}
	missed, err := records(v, a.Log, known, end)
	if err != nil {
		return store.Result{Err: err}
	}
	return store.Result{Outcome: store.Behind, Missed: missed}
}

func records(v *view, log string, from, end int64) (list []store.Record, err error) {
	list = make([]store.Record, 0, min(end-from, 1<<16))
	v.parts(kindLog, log, from, end, func(data []byte) {
		if len(data) <= 8 {
			err = fmt.Errorf("a record of the log %q is %w", log, store.ErrDamaged)
			return
		}
		list = append(list, store.Record{ID: uint64(decodeInt(data)), Data: bytes.Clone(data[8:])})
	})
	return list, err
}

// Read implements store.Logs.
func (r reader) Read(ctx context.Context, log string) ([]store.Record, error) {
	return r.ReadPart(ctx, log, 0, math.MaxInt32)
}

// ReadPart implements store.Logs.
func (r reader) ReadPart(_ context.Context, log string, from, count int) (list []store.Record, damage error) {
	err := r.withReadView(func(v *view) {
		list, damage = nil, nil
		if h, ok := v.header(kindLog, log); ok && int64(from) < h.end {
			list, damage = records(v, log, int64(from), min(int64(from)+int64(count), h.end))
		}
	})
	if err != nil {
		return nil, err
	}
	return list, damage
}

// Claim implements store.Logs, longest overdue first.
func (s *Store) Claim(_ context.Context, now, retry int64, limit int) ([]string, error) {
	var claimed []string
	err := s.write(func(v *view) {
		claimed = nil
		for entry := range s.due.from(0) {
			if entry.Score > now || len(claimed) >= limit {
				return
			}
			// The tree lags behind the other writes of this commit.
			if h, _ := s.headerForWrite(v, kindLog, entry.Member); h.due != 0 && h.due <= now {
				h.due = max(retry, 0)
				v.put(kindLog.key(entry.Member), h.encode())
				claimed = append(claimed, entry.Member)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return claimed, nil
}
