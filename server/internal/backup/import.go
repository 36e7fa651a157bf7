package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"fortyrace/server/internal/store"
)

// together is how many lines are written at once, to share the store's commits.
const together = 128

// ErrNotEmpty refuses an import that was not asked to merge.
var ErrNotEmpty = errors.New("the store is not empty")

// File is a backup that has been read to its end and found sound.
type File struct {
	content io.ReadSeeker
	version int
}

// Check reads a whole backup, and writes nothing.
func Check(ctx context.Context, content io.ReadSeeker) (File, error) {
	version, err := read(content, func(*line) error { return ctx.Err() })
	return File{content, version}, err
}

// Version is the format of the store that the backup was made from.
func (f File) Version() int { return f.version }

// Import writes the backup into a store, which must be empty unless merge is
// set. It never changes what the store holds, so merging finishes an import
// that was interrupted. Every log is made due, so that unfinished work resumes.
func (f File) Import(ctx context.Context, to store.Store, merge bool) (Summary, error) {
	im := importer{to: to, held: map[string]time.Duration{}}
	for kind := range kinds {
		err := to.Scan(ctx, kind, "", func(item store.Item) error {
			if !merge && !strings.HasPrefix(item.Name, transient) {
				return ErrNotEmpty
			}
			if kind == store.KindRanks {
				im.held[item.Name] = item.Keep
			}
			return nil
		})
		if err != nil {
			return Summary{}, err
		}
	}
	if _, err := f.content.Seek(0, io.SeekStart); err != nil {
		return Summary{}, err
	}
	var lines []*line
	_, err := read(f.content, func(l *line) (err error) {
		if lines = append(lines, l); len(lines) == together {
			err, lines = im.write(ctx, lines), nil
		}
		return err
	})
	if err == nil {
		err = im.write(ctx, lines)
	}
	return im.Summary, err
}

type importer struct {
	Summary
	to       store.Store
	held     map[string]time.Duration // the sets that the store had, with their keeps
	previous line                     // the kind and name of the line before
}

func (im *importer) write(ctx context.Context, lines []*line) error {
	var logs []*line
	var group sync.WaitGroup
	errs, skipped := make([]error, len(lines)), make([]bool, len(lines))
	for i, l := range lines {
		// The pages of a set or an index follow one another.
		firstPage := l.Kind != im.previous.Kind || l.Name != im.previous.Name
		im.previous = line{Kind: l.Kind, Name: l.Name}
		switch l.Kind {
		case kindLog:
			logs = append(logs, l)
		case kindValue:
			group.Go(func() { skipped[i], errs[i] = im.value(ctx, l) })
		case kindRanks:
			if firstPage {
				im.Sets++
			}
			group.Go(func() { errs[i] = im.ranks(ctx, l) })
		case kindIndex:
			if firstPage {
				im.Indexes++
			}
			group.Go(func() { errs[i] = im.index(ctx, l) })
		}
	}
	group.Wait()
	for i, l := range lines {
		if skipped[i] {
			im.Skipped++
		} else if l.Kind == kindValue {
			im.Values++
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	return im.logs(ctx, logs)
}

func (im *importer) value(ctx context.Context, l *line) (skipped bool, err error) {
	held, err := im.to.Swap(ctx, string(l.Name), nil, append([]byte{}, l.Value...), l.keep())
	return !slices.Equal(held, l.Value), err
}

func (im *importer) ranks(ctx context.Context, l *line) error {
	set := string(l.Name)
	keep, held := im.held[set]
	if !held || l.KeepMs == 0 || keep != 0 && keep < l.keep() {
		keep = l.keep()
	}
	var members []store.Ranked
	for _, m := range l.Members {
		if held {
			if _, _, err := im.to.Place(ctx, set, string(m.Member)); err == nil {
				continue
			} else if !errors.Is(err, store.ErrNotFound) {
				return err
			}
		}
		members = append(members, store.Ranked{Member: string(m.Member), Score: m.Score})
	}
	return im.to.Rank(ctx, set, keep, members...)
}

func (im *importer) index(ctx context.Context, l *line) error {
	entries := make([]string, len(l.Entries))
	for i, entry := range l.Entries {
		entries[i] = string(entry)
	}
	return im.to.Insert(ctx, string(l.Name), entries...)
}

// logs writes the first record of every log, then the second, and so on.
func (im *importer) logs(ctx context.Context, logs []*line) error {
	for position := 0; len(logs) > 0; position++ {
		batch := make([]store.Append, len(logs))
		for i, l := range logs {
			batch[i] = store.Append{Log: string(l.Name), Record: store.Record(l.Records[position]), Keep: l.keep()}
			if position > 0 {
				batch[i].Head = store.Head{Len: position, ID: l.Records[position-1].ID}
			}
			if position == len(l.Records)-1 {
				batch[i].Due = 1
			}
		}
		var unfinished []*line
		for i, result := range im.to.Append(ctx, batch) {
			switch {
			case result.Err != nil:
				return result.Err
			case result.Outcome != store.Stored:
				im.Skipped++
			case batch[i].Due != 0:
				im.Logs++
			default:
				unfinished = append(unfinished, logs[i])
			}
		}
		logs = unfinished
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return ctx.Err()
}
