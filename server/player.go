package server

import (
	"context"
	"io"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/store"
)

// playerRequest names a player to the server that holds an embedded store.
type playerRequest struct {
	Player string `json:"player"`
}

// DeletePlayer does for a player's id what DELETE /api/me does, in the store that config names, and returns when
// all is gone. Its servers may be running. If it is interrupted, a server finishes it.
func DeletePlayer(ctx context.Context, config Config, id string) error {
	return onPlayer(ctx, config, "delete-player", id, io.Discard, func(r records) error { return r.accounts.EraseNow(ctx, id) })
}

// ExportPlayer writes for a player's id what GET /api/me/export gives, from the store that config names. Its servers may be running.
func ExportPlayer(ctx context.Context, config Config, id string, w io.Writer) error {
	return onPlayer(ctx, config, "export-player", id, w, func(r records) error { return r.accounts.Export(ctx, id, fair.NewCores(), w) })
}

func onPlayer(ctx context.Context, config Config, verb, id string, output io.Writer, do func(records) error) error {
	config = config.withDefaults()
	_, err := command{
		verb: verb, request: playerRequest{id}, output: output,
		onStore: func(st store.Store) (string, error) {
			r, err := wireRecords(ctx, config, st)
			if err == nil {
				err = r.migration.Check(ctx)
			}
			if err != nil {
				return "", err
			}
			return "", do(r)
		},
	}.run(ctx, config)
	return err
}
