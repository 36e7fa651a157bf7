package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

const strikeTimeout = 30 * time.Second

var strikeCommand = command{
	name:     "strike",
	operands: "entry|name PLAYER",
	summary:  "take an entry off a daily leaderboard, or replace an offensive name",
	details: "PLAYER is the id that GET /api/daily gives as \"player\". A struck name is replaced, and can't be changed for 30 days.\n" +
		"The server may keep running: give the same --data or --redis as it has. To strike from another\n" +
		"machine, start it with --operator-token, and give the same token here with --url.",
	examples: []string{
		"fortyrace strike entry 0b9d6f1e-5c0a-4f0e-9d55-2f1a7c3e8b42 --date 2026-01-31 --redis redis://localhost:6379",
		"FORTYRACE_OPERATOR_TOKEN=… fortyrace strike name 0b9d6f1e-5c0a-4f0e-9d55-2f1a7c3e8b42 --url http://localhost:4048",
	},
	setup: func(flags *flag.FlagSet) action {
		config := storeFlags(flags)
		var (
			day    protocol.DayChoice
			remote client.Client
		)
		flags.StringVar(&day.Date, "date", "", "the entry's UTC `date`, like 2026-01-31; by default, today")
		flags.StringVar(&day.Variant, "variant", "", "the entry's `variant`; by default, forty-and-eight")
		flags.StringVar(&remote.URL, "url", "", "the `URL` of a running server to ask, instead of opening the store")
		flags.StringVar(&remote.Guest.Token, "operator-token", "", "that server's operator `token`")

		return func(ctx context.Context, con console, operands []string) error {
			strike, err := readStrike(operands, day)
			if err != nil {
				return err
			}
			if err := readEnvironment(flags); err != nil {
				return err
			}
			config.Logger = slog.New(slog.NewTextHandler(con.err, nil))
			ctx, cancel := context.WithTimeout(ctx, strikeTimeout)
			defer cancel()
			var struck protocol.Struck
			switch {
			case remote.URL == "":
				struck, err = server.Strike(ctx, *config, strike)
			case !strings.HasPrefix(remote.URL, "http://") && !strings.HasPrefix(remote.URL, "https://"):
				return badUsage("--url is the server's address, like http://localhost:4048, not %q", remote.URL)
			default:
				err = remote.Call(ctx, http.MethodPost, "/api/operator/strikes", strike, &struck)
			}
			switch refusal, _ := errors.AsType[protocol.Error](err); {
			case err == nil:
				_, err = fmt.Fprintln(con.out, struck.Message)
			case refusal.Code == protocol.BadRequest:
				err = badUsage("%w", err)
			}
			return err
		}
	},
}

func readStrike(operands []string, day protocol.DayChoice) (protocol.Strike, error) {
	if len(operands) == 2 {
		switch strings.ToLower(operands[0]) {
		case "entry":
			return protocol.Strike{Player: operands[1], Entry: &day}, nil
		case "name":
			return protocol.Strike{Player: operands[1], Name: true}, nil
		}
	}
	return protocol.Strike{}, badUsage("say what to strike and whose: fortyrace strike entry PLAYER, or fortyrace strike name PLAYER")
}
