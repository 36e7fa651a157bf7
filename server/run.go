// Package server runs Fortyrace, and has the operator's few verbs.
package server

import (
	"cmp"
	"context"
	"net"
	"time"

	"fortyrace/server/internal/api"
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
	asked := edge.Limits.SocketsPerAddress
	descriptors := cmp.Or(config.descriptors, descriptorLimit())
	if fitDescriptors(&edge.Limits, descriptors); edge.Limits.SocketsPerAddress < asked {
		config.Logger.Info("the limit on open files bounds the sockets; raise it (ulimit -n) for more",
			"files", descriptors, "sockets", edge.Limits.Sockets, "sockets-per-address", edge.Limits.SocketsPerAddress)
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

	limits := edge.Limits
	web := newHTTPServer(parts.api, limits, config.Logger)
	web.WriteTimeout = api.ResponseTimeout
	failed := make(chan error, 2)
	go func() {
		failed <- serveWithin(web, public, parts.api, limits.Connections, limits.ConnectionsPerAddress)
	}()
	if admin != nil {
		private := newHTTPServer(adminRoutes(parts.api.Metrics), limits, config.Logger)
		defer private.Close()
		go func() { failed <- serveWithin(private, admin, parts.api, adminConnections, adminConnections) }()
	}
	stopControl := serveControl(st, parts.api.Config)
	defer stopControl()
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
