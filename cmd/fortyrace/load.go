package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"strings"
	"syscall"
	"time"

	"fortyrace/internal/load"
	"fortyrace/server/protocol"
)

// These keep a run within a room's seats, and a player within a server's default limits.
const (
	loadMaxSeats      = 100
	loadMaxSockets    = 1_000_000
	loadMaxPlayerRate = 50
	loadMaxMoves      = 18_000
)

var loadCommand = command{
	name:     "load",
	operands: "URL",
	summary:  "measure a server of your own under many games at once",
	details: "Guests play legal games in private rooms, which the server keeps like any others: aim this at a\n" +
		"store that you can throw away. Latencies count from the time that a move was due to be sent.\n" +
		"It exits with 1 if there was any error.",
	examples: []string{
		"fortyrace load http://localhost:4048",
		"fortyrace load http://localhost:4048 --rooms 500 --rate 4000 --duration 1m --json",
		"fortyrace load http://localhost:4048 --rooms 1 --players 8 --spectators 2000 --follow",
	},
	setup: func(flags *flag.FlagSet) action {
		var plan load.Plan
		flags.IntVar(&plan.Rooms, "rooms", 50, "the `number` of rooms")
		flags.IntVar(&plan.Players, "players", 4, "the `number` of players in each room")
		flags.IntVar(&plan.Spectators, "spectators", 0, "the `number` of spectators in each room")
		flags.Float64Var(&plan.Rate, "rate", 0, "the `moves` a second in all: 2 for each player unless set; with 0 they only sit")
		length := flags.Duration("duration", 10*time.Second, "how long to measure")
		warmUp := flags.Duration("warm-up", time.Second, "how long to play before measuring")
		follow := flags.Bool("follow", false, "have each spectator follow a player's board, not only the progress")
		asJSON := flags.Bool("json", false, "print the report as JSON")

		return func(ctx context.Context, con console, operands []string) error {
			rate := 2 * float64(plan.Rooms) * float64(plan.Players)
			flags.Visit(func(f *flag.Flag) {
				if f.Name == "rate" {
					rate = plan.Rate
				}
			})
			plan.Rate = rate
			address, err := serverURL(operands)
			if err != nil {
				return err
			}
			if err := checkLoad(plan, *warmUp, *length); err != nil {
				return err
			}
			target := load.Fortyrace{URL: address, Follow: *follow, HTTP: load.NewHTTPClient()}
			report, err := runLoad(ctx, newStatusLine(con.err), target, plan, *warmUp, *length)
			if err != nil {
				return err
			}
			if *asJSON {
				err = json.NewEncoder(con.out).Encode(report)
			} else {
				_, err = fmt.Fprint(con.out, report)
			}
			if err == nil && report.ErrorCount() > 0 {
				return errAnswerNo
			}
			return err
		}
	},
}

func serverURL(operands []string) (string, error) {
	if len(operands) != 1 {
		return "", badUsage("load needs one server's URL, like http://localhost:4048")
	}
	text := strings.TrimSpace(operands[0])
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", badUsage("%q isn't a server's URL: write it like http://localhost:4048", operands[0])
	}
	return u.Scheme + "://" + u.Host, nil
}

func checkLoad(plan load.Plan, warmUp, length time.Duration) error {
	each := plan.Rate / float64(plan.Rooms) / float64(plan.Players)
	switch {
	case plan.Rooms < 1 || plan.Spectators < 0:
		return badUsage("--rooms must be at least 1, and --spectators at least 0")
	case plan.Players < 1 || plan.Players > loadMaxSeats:
		return badUsage("--players must be from 1 to %d, not %d", loadMaxSeats, plan.Players)
	case max(plan.Rooms, plan.Spectators) > loadMaxSockets || plan.Sockets() > loadMaxSockets:
		return badUsage("that is more than %d sockets: split the load over several machines", loadMaxSockets)
	case length <= 0 || warmUp < 0:
		return badUsage("--duration must be above 0, and --warm-up at least 0")
	case !(each >= 0 && each <= loadMaxPlayerRate):
		return badUsage("--rate must be from 0 to %d for each player, so at most %d here: add rooms for more",
			loadMaxPlayerRate, loadMaxPlayerRate*plan.Rooms*plan.Players)
	case each*(warmUp.Seconds()+length.Seconds()) > loadMaxMoves:
		return badUsage("each player would make over %d moves, more than a race allows: add rooms, or lower --rate or --duration", loadMaxMoves)
	}
	return nil
}

// runLoad reports on what there was so far, if it is interrupted while measuring.
func runLoad(ctx context.Context, status *statusLine, target load.Fortyrace, plan load.Plan, warmUp, length time.Duration) (load.Report, error) {
	defer status.clear()
	session, err := load.Seat(ctx, target, plan, func(n int) { status.show("seating: %d of %d", n, plan.Sockets()) })
	target.HTTP.CloseIdleConnections()
	if err != nil {
		return load.Report{}, explainSeating(ctx, err)
	}
	defer session.Close()
	show := func(doing string, of time.Duration) func(load.Report) {
		return func(r load.Report) {
			status.show("%s: %.0f of %.0f s, %.0f moves a second, ack p99 %.1f ms, %d errors",
				doing, r.Seconds, of.Seconds(), r.MovesPerSecond, r.Ack.P99, r.ErrorCount())
		}
	}
	if report := session.Play(ctx, warmUp, show("warming up", warmUp)); report.ErrorCount() > 0 {
		return report, nil
	}
	if ctx.Err() != nil {
		return load.Report{}, errInterrupted
	}
	return session.Play(ctx, length, show("measuring", length)), nil
}

func explainSeating(ctx context.Context, err error) error {
	refusal, _ := errors.AsType[protocol.Error](err)
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case refusal.Code == protocol.RateLimited || refusal.Code == protocol.RoomFull:
		return fmt.Errorf("%w\nFor a load this large, raise the server's --max-spectators and --max-…-per-address limits", err)
	case errors.Is(err, syscall.EMFILE):
		return fmt.Errorf("%w\nAllow more open files, with ulimit -n", err)
	case errors.Is(err, syscall.ECONNREFUSED):
		return fmt.Errorf("%w\nCheck the URL, and that the server is running", err)
	}
	return err
}
