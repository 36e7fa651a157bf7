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

const (
	// together is how many lines are written at once, to share the store's commits.
	together = 128
	// recordsTogether makes that fewer where logs are long, to bound memory.
	recordsTogether = 50_000
)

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

// Converter is told of an import, and may take logs out of its hands. It must be safe for concurrent use.
type Converter interface {
	// Begin is called once the store has been found fit, before anything is written.
	Begin(ctx context.Context) error
	ConvertLog(ctx context.Context, log string, records []store.Record, keep time.Duration) (Fate, error)
}

// Fate is what becomes of one of a backup's logs.
type Fate int

const (
	// Write has the log written as it is.
	Write Fate = iota
	// Converted means that the Converter has stored the log's race in another form.
	Converted
	// Skip means that the store has something newer.
	Skip
)

// Import writes the backup into a store, which must be empty unless merge is
// set. It never changes what the store holds, so merging finishes an import
// that was interrupted. Every log is made due, so that unfinished work resumes.
func (f File) Import(ctx context.Context, to store.Store, merge bool, converter Converter) (Summary, error) {
	im := importer{to: to, converter: converter, held: map[string]time.Duration{}}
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
	if err := converter.Begin(ctx); err != nil {
		return Summary{}, err
	}
	// Logs go first wherever they are in the file, as the converter judges them by what the store had before.
	err := im.writeAll(ctx, f.content, true)
	if err == nil {
		err = im.writeAll(ctx, f.content, false)
	}
	return im.Summary, err
}

type importer struct {
	Summary
	to        store.Store
	converter Converter
	held      map[string]time.Duration // the sets that the store had, with their keeps
	previous  line                     // the kind and name of the line before
}

// writeAll writes either a backup's logs or all the rest of it.
func (im *importer) writeAll(ctx context.Context, content io.ReadSeeker, logs bool) error {
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	var lines []*line
	records := 0
	_, err := read(content, func(l *line) (err error) {
		if (l.Kind == kindLog) != logs {
			return ctx.Err()
		}
		if lines, records = append(lines, l), records+len(l.Records); len(lines) == together || records >= recordsTogether {
			err, lines, records = im.write(ctx, lines), nil, 0
		}
		return err
	})
	if err != nil {
		return err
	}
	return im.write(ctx, lines)
}

func (im *importer) write(ctx context.Context, lines []*line) error {
	var group sync.WaitGroup
	errs, fates := make([]error, len(lines)), make([]Fate, len(lines))
	for i, l := range lines {
		// The pages of a set or an index follow one another.
		firstPage := l.Kind != im.previous.Kind || l.Name != im.previous.Name
		im.previous = line{Kind: l.Kind, Name: l.Name}
		switch l.Kind {
		case kindLog:
			group.Go(func() { fates[i], errs[i] = im.converter.ConvertLog(ctx, string(l.Name), l.records(), l.keep()) })
		case kindValue:
			group.Go(func() { fates[i], errs[i] = im.value(ctx, l) })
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
	var logs []*line
	for i, l := range lines {
		switch {
		case fates[i] == Skip:
			im.Skipped++
		case fates[i] == Converted:
			im.Races++
		case l.Kind == kindValue:
			im.count(l)
		case l.Kind == kindLog:
			logs = append(logs, l)
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	return im.logs(ctx, logs)
}

func (im *importer) value(ctx context.Context, l *line) (Fate, error) {
	held, err := im.to.Swap(ctx, string(l.Name), nil, append([]byte{}, l.Value...), l.keep())
	if !slices.Equal(held, l.Value) {
		return Skip, err
	}
	return Write, err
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
				im.count(logs[i])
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
