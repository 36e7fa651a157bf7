package migrate

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// Importer is a backup.Converter. It turns the finished races of a format 1 backup into results as they are
// read, so that their logs are never written. Run must follow the import, to convert the rest.
type Importer struct {
	Migration
	// Version is the backup's.
	Version int

	converted atomic.Int64
	reports   rate.Sometimes
}

// Begin marks the store as needing migration, if it or the backup has the old format.
func (im *Importer) Begin(ctx context.Context) error {
	im.reports.Interval = reportEvery
	format, err := im.Store.Format(ctx)
	if err != nil || min(format, im.Version) == store.Format {
		return err
	}
	return im.begin(ctx)
}

// ConvertLog says what is to become of one of the backup's logs. One that is damaged is written as it is.
func (im *Importer) ConvertLog(ctx context.Context, log string, records []store.Record, keep time.Duration) (backup.Fate, error) {
	if !strings.HasPrefix(log, race.LogKind+"/") {
		return backup.Write, nil
	}
	// The store's own log wins, or else is one that an interrupted import began.
	if own, err := im.Store.Read(ctx, log); errors.Is(err, store.ErrDamaged) {
		return backup.Skip, nil
	} else if len(own) > 0 || err != nil {
		return backup.Write, err
	}
	if im.Version < store.Format {
		if converted, err := im.convertRace(ctx, log, records, keep); converted || err != nil {
			return backup.Converted, err
		}
	}
	if first, err := fold(records[:1]); err == nil {
		// A race that has since finished in the store must not start running again.
		if finished, err := im.Archive.Has(ctx, first.ID()); finished || err != nil {
			return backup.Skip, err
		}
		if taken, err := im.codeTaken(ctx, first); taken || err != nil {
			return backup.Skip, err
		}
	}
	return backup.Write, nil
}

// convertRace archives a race if it is over.
func (im *Importer) convertRace(ctx context.Context, log string, records []store.Record, keep time.Duration) (converted bool, err error) {
	err = im.unlessDamaged(log, func() error {
		s, err := fold(records)
		if err != nil || !unsaved(s) {
			return err
		}
		done := im.converted.Add(1)
		im.reports.Do(func() { im.Log.Info("turning the backup's finished races into results", "done", done) })
		err = im.archiveRace(ctx, s, keep)
		converted = err == nil
		return err
	})
	return converted, err
}
