package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"fortyrace/server"
)

var exportCommand = command{
	name:     "export",
	operands: "FILE",
	summary:  "write a backup of players, races and dailies",
	details: "A FILE of - is standard output. The server may keep running: give the same --data or --redis as it has.\n" +
		"Keep the backup private: it holds the seeds of races that are still secret.",
	examples: []string{
		"fortyrace export backup.gz",
		"fortyrace export --data ./data - | fortyrace import --redis redis://localhost:6379 -",
	},
	setup: func(flags *flag.FlagSet) action {
		config := storeFlags(flags)
		force := flags.Bool("force", false, "replace FILE if it exists")
		return func(ctx context.Context, con console, operands []string) (err error) {
			if len(operands) != 1 {
				return badUsage("name one file to write, like: fortyrace export backup.gz")
			}
			if err := readEnvironment(flags); err != nil {
				return err
			}
			config.Logger = slog.New(slog.NewTextHandler(con.err, nil))
			var summary string
			export := func(w io.Writer) (err error) {
				summary, err = server.Export(ctx, *config, w)
				return err
			}
			name := operands[0]
			switch info, missing := os.Stat(name); {
			case name == "-":
				err = export(con.out)
			case missing == nil && !info.Mode().IsRegular():
				err = badUsage("%s is not a plain file: name one, or - for standard output", name)
			case missing == nil && !*force:
				err = badUsage("%s exists: choose another name, or replace it with --force", name)
			default:
				err = writeWhole(name, export)
			}
			if err == nil {
				fmt.Fprintln(con.err, "Exported", summary)
			}
			return err
		}
	},
}

// writeWhole makes a private file that appears complete or not at all.
func writeWhole(name string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".partial-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}
