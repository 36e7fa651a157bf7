package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"fortyrace/server"
	"fortyrace/server/protocol"
)

var playerCommand = command{
	name:     "player",
	operands: "export|delete PLAYER",
	summary:  "write out all that is kept about a player, or delete them",
	details: "PLAYER is the id that their account page shows, and that races and leaderboards give as \"player\".\n" +
		"An export is JSON, on standard output. A deletion is the same as the player's own, and can't be undone.\n" +
		"The server may keep running: give the same --data or --redis as it has.",
	examples: []string{
		"fortyrace player export 0b9d6f1e-5c0a-4f0e-9d55-2f1a7c3e8b42 > player.json",
		"fortyrace player delete 0b9d6f1e-5c0a-4f0e-9d55-2f1a7c3e8b42 --redis redis://localhost:6379",
	},
	setup: func(flags *flag.FlagSet) action {
		config := storeFlags(flags)
		return func(ctx context.Context, con console, operands []string) (err error) {
			if err := readEnvironment(flags); err != nil {
				return err
			}
			config.Logger = slog.New(slog.NewTextHandler(con.err, nil))
			switch {
			case len(operands) == 2 && strings.EqualFold(operands[0], "export"):
				err = server.ExportPlayer(ctx, *config, operands[1], con.out)
			case len(operands) == 2 && strings.EqualFold(operands[0], "delete"):
				err = deletePlayer(ctx, *config, operands[1], con.out)
			default:
				return badUsage("say what to do and to whom: fortyrace player export PLAYER, or fortyrace player delete PLAYER")
			}
			if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code == protocol.BadRequest {
				return badUsage("%w", err)
			}
			return err
		}
	},
}

func deletePlayer(ctx context.Context, config server.Config, id string, out io.Writer) error {
	if err := server.DeletePlayer(ctx, config, id); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out, "The player is deleted. Backups that were made before now still hold them.")
	return err
}
