package server

import (
	"context"
	"errors"
	"fmt"
	"io"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/migrate"
	"fortyrace/server/internal/store"
)

var (
	// ErrBadBackup is in Import's error when the backup is damaged or too new.
	ErrBadBackup = backup.ErrUnreadable
	// ErrNotEmpty is Import's error when the store has data and merge is not set.
	ErrNotEmpty = backup.ErrNotEmpty
)

// Export writes a backup of the store that config names, and returns a line
// that says what it holds. Its servers may be running. What is damaged in the
// store is left out, with a warning in the log.
func Export(ctx context.Context, config Config, w io.Writer) (summary string, err error) {
	config = config.withDefaults()
	return command{
		verb: "export", output: w,
		onStore: func(st store.Store) (string, error) {
			held, err := backup.Export(ctx, st, w)
			for _, warning := range leftOut(held) {
				config.Logger.Warn(warning)
			}
			return describe(held), err
		},
	}.run(ctx, config)
}

func leftOut(held backup.Summary) (warnings []string) {
	for _, log := range held.Damaged {
		warnings = append(warnings, "a damaged race is left out of the backup: "+log)
	}
	return warnings
}

// Import checks a whole backup and then writes it to the store that config
// names, on which no server should be running. It returns a line that says what
// it wrote. With merge, the store may have data, all of which it keeps. The finished
// races of an older format become results, which last as config says.
func Import(ctx context.Context, config Config, content io.ReadSeeker, merge bool) (summary string, err error) {
	file, err := backup.Check(ctx, content)
	if err != nil {
		return "", err
	}
	config = config.withDefaults()
	st, err := openStore(ctx, config)
	if err != nil {
		return "", err
	}
	r, err := wireRecords(ctx, config, st)
	if err != nil {
		return "", errors.Join(err, st.Close())
	}
	written, err := file.Import(ctx, st, merge, &migrate.Importer{Migration: r.migration, Version: file.Version()})
	if err == nil {
		err = r.migration.Run(ctx)
	}
	if err == nil {
		err = completeRaces(ctx, config, st, r)
	}
	if err == nil {
		err = r.accounts.EraseAgain(ctx)
	}
	if err != nil && !errors.Is(err, ErrNotEmpty) {
		err = fmt.Errorf("the import stopped part way (%w): run it again with --merge to finish it", err)
	}
	return describe(written), errors.Join(err, st.Close())
}

func describe(s backup.Summary) string {
	line := fmt.Sprintf("races: %d, players and other values: %d, leaderboards and histories: %d", s.Races, s.Values, s.Sets+s.Indexes)
	if s.Skipped > 0 {
		line += fmt.Sprintf(", left as the store had them: %d", s.Skipped)
	}
	return line
}
