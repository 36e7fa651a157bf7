// Package server runs Fortyrace, and has the operator's few verbs.
package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"fortyrace/server/internal/store"
)

// shutdownWait is how long requests under way have to finish.
const shutdownWait = 5 * time.Second

// Run serves until ctx ends, and then drains: readiness fails, sockets are told
// to come back, and it returns nil. Its errors are single lines for an operator.
func Run(ctx context.Context, config Config) error { return run(ctx, config, openStore) }

func run(ctx context.Context, config Config, open func(context.Context, Config) (store.Store, error)) error {
	config = config.withDefaults()
	edge, err := config.edge()
	if err != nil {
		return err
	}
	public, err := listen(config.Addr, "addr")
	if err != nil {
		return err
	}
	defer public.Close()
	var (
		addresses Addresses
		admin     net.Listener
	)
	addresses.Local, addresses.Network = urls(public)
	if config.AdminAddr != "" {
		if admin, err = listen(config.AdminAddr, "admin-addr"); err != nil {
			return err
		}
		defer admin.Close()
		addresses.Admin, _ = urls(admin)
	}

	st, err := open(ctx, config)
	if err != nil {
		return err
	}
	defer st.Close()
	edge.NetworkURL = addresses.Network
	parts, err := wire(ctx, config, st, edge)
	if err != nil && ctx.Err() != nil {
		config.Logger.Info("stopped before serving; any upgrade of the store goes on at the next start")
		return nil
	} else if err != nil {
		return err
	}

	patience := time.Duration(edge.Limits.HeaderSeconds) * time.Second
	errorLog := slog.NewLogLogger(config.Logger.Handler(), slog.LevelWarn)
	web := &http.Server{
		Handler: parts.api, ErrorLog: errorLog, MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: patience, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 2)
	go func() { failed <- web.Serve(public) }()
	if admin != nil {
		private := &http.Server{Handler: adminRoutes(parts.api.Metrics), ErrorLog: errorLog, ReadHeaderTimeout: patience}
		defer private.Close()
		go func() { failed <- private.Serve(admin) }()
	}
	if config.Ready != nil {
		config.Ready(addresses)
	}

	select {
	case err = <-failed:
	case <-ctx.Done():
		config.Logger.Info("draining")
		parts.api.Drain()
		time.Sleep(config.DrainDelay)
	}
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownWait)
	defer cancel()
	if web.Shutdown(stopping) != nil {
		web.Close()
	}
	parts.close()
	return err
}
