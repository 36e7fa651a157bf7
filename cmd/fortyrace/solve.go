package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
)

var solveCommand = command{
	name:    "solve",
	summary: "look for a win in a deal, or survey a range of deals",
	details: "With --seed it prints a winning record, or exits with 1 if it found none. That doesn't show\n" +
		"that there is none. With --seeds it prints the share won and the time per deal.",
	examples: []string{
		"fortyrace solve --variant lower-48 --seed 12345",
		"fortyrace solve --seeds 1-100 --threads 1 --timeout 2s",
		"fortyrace solve --seeds 1-1000 --player hard --json",
	},
	setup: func(flags *flag.FlagSet) action {
		var s solving
		chosen := variantFlags(flags)
		seed := flags.String("seed", "", "the deal's `number`")
		seeds := flags.String("seeds", "", "a `range` of deals to survey, like 1-1000")
		all := flags.Bool("all", false, "survey every named variant; with --json, print the numbers won as one object")
		flags.DurationVar(&s.timeout, "timeout", 30*time.Second, "the most `time` to spend on a deal; 0s is no limit")
		flags.IntVar(&s.options.Threads, "threads", 0, "how many threads search (default one a core)")
		flags.IntVar(&s.options.MemoryMB, "memory", solver.DefaultMemoryMB, "the most memory to search with, in `MB`")
		flags.Int64Var(&s.options.Effort, "effort", 0, "the most `positions` to judge in a deal; repeatable with --threads 1")
		flags.TextVar(&s.player, "player", s.player, "play without peeking, at this `strength`: easy, medium or hard")
		flags.BoolVar(&s.brief, "brief", false, "make only the brief attempt with which the server proves deals")
		flags.BoolVar(&s.asJSON, "json", false, "print one line of JSON a deal")
		return func(ctx context.Context, con console, _ []string) (err error) {
			if s.variant, err = chosen(); err != nil {
				return err
			}
			if err := s.check(); err != nil {
				return err
			}
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(s.options.MemoryMB) << 20))
			s.status = newStatusLine(con.err)
			switch {
			case *all && (*seeds == "" || *seed != "" || flags.Lookup("variant").Value.String() != "" || s.variant.ID == engine.Custom):
				return badUsage("--all needs --seeds, and takes no --seed, --variant or --rules")
			case *all:
				return s.surveyAll(ctx, con, *seeds)
			case *seeds == "":
				return s.solveOne(ctx, con, *seed)
			case *seed == "":
				_, _, err := s.survey(ctx, con, *seeds)
				return err
			}
			return badUsage("choose --seed for one deal or --seeds for a range, not both")
		}
	},
}

// solving is the settings of the solve command.
type solving struct {
	variant engine.Variant
	timeout time.Duration
	options solver.Options
	player  solver.Strength
	brief   bool
	asJSON  bool
	status  *statusLine
}

func (s *solving) check() error {
	switch {
	case s.timeout < 0 || s.options.Effort < 0:
		return badUsage("--timeout and --effort can't be negative")
	case s.options.Threads < 0 || s.options.Threads > 256:
		return badUsage("--threads must be from 1 to 256, not %d", s.options.Threads)
	case s.options.MemoryMB < 16 || s.options.MemoryMB > 1<<20:
		return badUsage("--memory must be from 16 to %d MB, not %d", 1<<20, s.options.MemoryMB)
	case s.brief && s.player != 0:
		return badUsage("choose --brief or --player, not both")
	}
	return nil
}

// attempt is how one deal went.
type attempt struct {
	Variant string      `json:"variant"`
	Seed    engine.Seed `json:"seed"`
	Won     bool        `json:"won"`
	Moves   int         `json:"moves,omitempty"`
	Ms      int64       `json:"ms"`
	Record  string      `json:"record,omitempty"`

	took time.Duration
}

func (s *solving) try(ctx context.Context, seed engine.Seed) (attempt, error) {
	began := time.Now()
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	game, err := engine.NewGame(s.variant.Rules, engine.Deal(s.variant.Rules, seed))
	if err != nil {
		return attempt{}, err
	}
	a := attempt{Variant: s.variant.ID, Seed: seed}
	var line []engine.Move
	switch {
	case s.player != 0:
		line, err = playWithoutPeeking(ctx, &game, s.player)
		a.Won = game.Won()
	case s.brief:
		line, a.Won = solver.Prove(ctx, game.Position(), nil)
	default:
		line, a.Won = solver.Solve(ctx, game.Position(), s.options)
	}
	if a.Won {
		a.Moves, a.Record = len(line), engine.Record{Variant: s.variant, Seed: seed, Moves: line}.String()
	}
	a.took = time.Since(began)
	a.Ms = a.took.Milliseconds()
	return a, err
}

func playWithoutPeeking(ctx context.Context, game *engine.Game, strength solver.Strength) (line []engine.Move, err error) {
	for {
		plan := solver.Plan(ctx, game.Position(), game.Seen(), strength)
		if plan == nil {
			return line, nil
		}
		for _, m := range plan {
			if err := game.Play(m); err != nil {
				return nil, err
			}
		}
		line = append(line, plan...)
	}
}

func (s *solving) solveOne(ctx context.Context, con console, seedText string) error {
	seed, err := requiredSeed(seedText)
	if err != nil {
		return err
	}
	s.options.Progress = func(p solver.Progress) {
		s.status.show("Searching: %d positions judged, at best %d of %d cards home", p.Effort, p.Home, s.variant.Rules.Cards())
	}
	a, err := s.try(ctx, seed)
	s.status.clear()
	switch {
	case err != nil:
	case s.asJSON:
		err = json.NewEncoder(con.out).Encode(a)
	default:
		_, err = io.WriteString(con.out, a.Record)
	}
	switch {
	case err != nil || a.Won:
		return err
	case ctx.Err() != nil:
		return errInterrupted
	case s.timeout > 0 && a.took >= s.timeout:
		return fmt.Errorf("no win found in %v; a longer --timeout may find one", s.timeout)
	}
	return errors.New("no win found")
}
