package hub

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

const (
	// loadTimeout bounds each step of loading a room.
	loadTimeout                  = 10 * time.Second
	pageRecords, recordsPerPause = 1000, 50
	// lightLogBytes take about a millisecond to fold.
	lightLogBytes = 32 << 10
	// keyRenewal is the age past which loading a race renews the keys that lead to it.
	keyRenewal = 24 * time.Hour
)

// logState is a race's log as far as this server has read it, and the state that it folds to.
type logState struct {
	log   string
	head  store.Head
	state *race.State
	// restoring is set for a saved room whose log has expired. It must begin the first record of the new log.
	restoring []byte
}

func emptyLog(code string, number int) logState {
	return logState{log: logName(code, number), state: &race.State{}}
}

// Fold returns the state after some records of a race's log.
func Fold(s *race.State, records []store.Record) (*race.State, error) {
	var entries []race.Entry
	for _, record := range records {
		var err error
		if entries, err = race.Decode(entries, record.Data); err != nil {
			return nil, err
		}
	}
	return race.Apply(s, entries)
}

// fold returns the logState after more records.
func (h *Hub) fold(t logState, records []store.Record) (logState, error) {
	if t.restoring != nil {
		t = logState{log: t.log, state: &race.State{}} // Another server has begun the new log.
	}
	s, err := Fold(t.state, records)
	if err != nil {
		return logState{}, h.unreadable(t.log, err)
	}
	return logState{log: t.log, head: t.head.After(records...), state: s}, nil
}

// unreadable logs why a room can't be read, and returns what to tell its players.
func (h *Hub) unreadable(name string, cause error) error {
	if errors.Is(cause, result.ErrNewer) {
		h.Log.Info("a room is left to a newer server", "log", name, "error", cause)
		return errNewer
	}
	h.Log.Error("a room's log can't be read", "log", name, "error", cause)
	return errDamaged
}

// read folds a log a page at a time, so that a long one neither fills the memory nor holds the store up.
func (h *Hub) read(code string, number int) (logState, error) {
	t := emptyLog(code, number)
	for {
		records, err := h.readPage(t)
		if err == nil {
			t, err = h.foldPage(code, t, records)
		}
		if err != nil || len(records) < pageRecords {
			return t, err
		}
	}
}

// readPage returns the records that follow a head. It reads the one before again, to tell that the log is still the same.
func (h *Hub) readPage(t logState) ([]store.Record, error) {
	ctx, cancel := context.WithTimeout(h.ctx, loadTimeout)
	defer cancel()
	overlap := min(t.head.Len, 1)
	records, err := h.Store.ReadPart(ctx, t.log, t.head.Len-overlap, overlap+pageRecords)
	if err != nil {
		return nil, err
	} else if overlap > 0 && (len(records) == 0 || records[0].ID != t.head.ID) {
		return nil, errDiverged
	}
	return records[overlap:], nil
}

// foldPage is fold, as heavy work unless the records are few and small. All loads are one caller.
func (h *Hub) foldPage(code string, t logState, records []store.Record) (logState, error) {
	size := 0
	for _, record := range records {
		size += len(record.Data)
	}
	if t.head.Len == 0 && size < lightLogBytes {
		return h.fold(t, records)
	}
	err := h.Cores.Run(fair.For(h.ctx, fair.Caller{Address: "loads", Guest: code}), func(core *fair.Core) (err error) {
		for some := range slices.Chunk(records, recordsPerPause) {
			if t, err = h.fold(t, some); err != nil || !core.Pause() {
				break
			}
		}
		return err
	})
	return t, err
}

// load subscribes and then reads, so that no append falls between the two.
// A code that nobody has opened gives a room with a blank state.
func (r *room) load() error {
	h := r.hub
	ctx, cancel := context.WithTimeout(h.ctx, loadTimeout)
	defer cancel()
	unsubscribe, err := h.Store.Subscribe(ctx, r.code, r.receive)
	if err != nil {
		return err
	}
	loaded := false
	defer func() {
		if !loaded {
			unsubscribe()
		}
	}()
	t, err := h.readLatest(ctx, r.code)

	r.mu.Lock()
	if err = errors.Join(err, r.dropped); err != nil {
		r.mu.Unlock()
		return err
	}
	r.stored, r.unsubscribe, loaded = t, unsubscribe, true
	r.scheduleCommitLocked()
	r.mu.Unlock()

	if t.state.Phase != "" && h.Clock.Now()-t.state.OpenedAt > keyRenewal.Milliseconds() {
		h.warn("renewing a room's keys", h.renewKeys(h.ctx, t.state))
	}
	return nil
}

// readLatest returns the last of a room's logs that exists, or else the room as it was saved.
func (h *Hub) readLatest(ctx context.Context, code string) (logState, error) {
	values, err := h.Store.GetAll(ctx, []string{latestKey(code), savedKey(code)})
	if err != nil {
		return logState{}, err
	}
	latest, _ := strconv.Atoi(string(values[0]))
	saved, _ := race.ReadSavedHead(values[1]) // If it can't be read, that matters only once the log has gone.

	// The latest number may lag behind the race after the saved one, or name a log that a failover has lost.
	// A log from before the saved race is never the last, though those after it may have expired first.
	t := emptyLog(code, 1)
	for number := max(latest, saved.Race+1); number >= max(latest-1, saved.Race, 1) && t.state.Phase == ""; number-- {
		if t, err = h.read(code, number); err != nil {
			return logState{}, err
		}
	}
	if t.state.Phase == "" {
		return h.restore(code, values[1])
	}
	for t.state.Closed {
		next, err := h.read(code, t.state.Race+1)
		if err != nil || next.state.Phase == "" {
			return t, err
		}
		t = next
	}
	return t, nil
}

func (h *Hub) restore(code string, form []byte) (logState, error) {
	if form == nil {
		return emptyLog(code, 1), nil
	}
	s, entries, err := race.Restore(form)
	if err != nil {
		return logState{}, h.unreadable(savedKey(code), err)
	}
	return logState{log: logName(code, s.Race), state: s, restoring: race.Encode(nil, entries)}, nil
}
