package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"

	"fortyrace/server"
)

var importCommand = command{
	name:     "import",
	operands: "FILE",
	summary:  "restore a backup, into either kind of store",
	details: "A FILE of - is standard input. The whole backup is checked before anything is written.\n" +
		"Stop the servers of the store first. Give --retention and --keep-results as you do to the server: they apply\n" +
		"to the finished races that the import turns into results, as it does all those of a backup of format 1.",
	examples: []string{
		"fortyrace import --data ./data backup.gz",
		"fortyrace import --redis redis://localhost:6379 backup.gz",
	},
	setup: func(flags *flag.FlagSet) action {
		config := storeFlags(flags)
		keepFlags(flags, config)
		merge := flags.Bool("merge", false, "add to a store that has data; where both have something, the store keeps its own")
		return func(ctx context.Context, con console, operands []string) error {
			if len(operands) != 1 {
				return badUsage("name one file to read, like: fortyrace import backup.gz")
			}
			if err := readEnvironment(flags); err != nil {
				return err
			}
			if err := config.Validate(); err != nil {
				return badUsage("%w", err)
			}
			config.Logger = slog.New(slog.NewTextHandler(con.err, nil))
			var summary string
			err := withSeekable(operands[0], con.in, func(content io.ReadSeeker) (err error) {
				summary, err = server.Import(ctx, *config, content, *merge)
				return err
			})
			switch {
			case errors.Is(err, server.ErrBadBackup):
				return badUsage("%w; nothing was written", err)
			case errors.Is(err, server.ErrNotEmpty):
				return fmt.Errorf("%w, so nothing was written: import into an empty one, or add to this one with --merge", err)
			case err == nil:
				_, err = fmt.Fprintln(con.out, "Imported", summary)
			}
			return err
		}
	},
}

// withSeekable opens a backup so that it can be read twice, which takes a copy of a pipe.
func withSeekable(name string, in io.Reader, use func(io.ReadSeeker) error) error {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return badUsage("cannot read %s: %w", name, errors.Unwrap(err))
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return use(file)
		}
		in = file
	}
	spool, err := os.CreateTemp("", "fortyrace-import-")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	size, err := io.Copy(spool, in)
	if err != nil {
		return badUsage("cannot read %s: %w", name, err)
	}
	return use(io.NewSectionReader(spool, 0, size))
}
