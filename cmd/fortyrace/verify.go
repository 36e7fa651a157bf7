package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"fortyrace/engine"
)

var verifyCommand = command{
	name:     "verify",
	operands: "FILE",
	summary:  "replay a game's record and check every move",
	details:  "FILE is a record, or - for standard input. It exits with 1 if a move is illegal.",
	examples: []string{
		"fortyrace verify game.txt",
		"fortyrace solve --seed 12345 | fortyrace verify - --json",
	},
	setup: func(flags *flag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print JSON")
		return func(ctx context.Context, con console, files []string) error {
			if len(files) != 1 {
				return badUsage("name one record, like \"fortyrace verify game.txt\", or - for standard input")
			}
			record, err := readRecord(ctx, files[0], con.in)
			if err != nil {
				if errors.Is(err, errInterrupted) {
					return err
				}
				return badUsage("%w", err)
			}
			return verify(con.out, record, *asJSON)
		}
	},
}

func readRecord(ctx context.Context, path string, in io.Reader) (engine.Record, error) {
	if path == "-" {
		path = "standard input"
	} else {
		file, err := os.Open(path)
		if err != nil {
			return engine.Record{}, err
		}
		defer file.Close()
		in = file
	}
	// A read from a terminal can't be cancelled, so an interrupt leaves it behind.
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(in, engine.MaxRecordSize+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return engine.Record{}, errInterrupted
	case err := <-done:
		if err != nil {
			return engine.Record{}, err
		}
	}
	record, err := engine.ParseRecord(data)
	if err != nil {
		return engine.Record{}, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}

func verify(w io.Writer, record engine.Record, asJSON bool) error {
	say := func(verdict any, words string) error {
		if asJSON {
			return json.NewEncoder(w).Encode(verdict)
		}
		_, err := fmt.Fprintln(w, words)
		return err
	}
	game, err := record.Verify()
	if illegal, ok := errors.AsType[*engine.IllegalMoveError](err); ok {
		type invalid struct {
			Valid  bool   `json:"valid"`
			At     int    `json:"at"`
			Reason string `json:"reason"`
		}
		if err := say(invalid{false, illegal.At, illegal.Reason.Error()}, "Not valid: "+illegal.Error()); err != nil {
			return err
		}
		return errAnswerNo
	} else if err != nil {
		return err
	}
	type valid struct {
		Valid bool `json:"valid"`
		Moves int  `json:"moves"`
		Home  int  `json:"home"`
		Won   bool `json:"won"`
	}
	outcome := "not won"
	if game.Won() {
		outcome = "won"
	}
	return say(valid{true, len(record.Moves), game.Home(), game.Won()},
		fmt.Sprintf("Valid and %s: %d of %d cards home after move %d.", outcome, game.Home(), record.Variant.Rules.Cards(), len(record.Moves)))
}
