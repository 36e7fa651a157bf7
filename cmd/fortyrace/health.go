package main

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"time"

	"fortyrace/server"
	"fortyrace/server/client"
)

// healthPatience is longer than a server waits for its store, so that its own answer comes first.
const healthPatience = 4 * time.Second

var healthCommand = command{
	name:     "health",
	summary:  "ask a running server whether it is ready",
	details:  "Exits with 0 if it is, and 1 if not. Like the server, it reads FORTYRACE_ADDR.",
	examples: []string{"fortyrace health", "fortyrace health --addr 127.0.0.1:8080"},
	setup: func(flags *flag.FlagSet) action {
		addr := flags.String("addr", server.DefaultAddr, "the `HOST:PORT` that the server listens on")
		return func(ctx context.Context, con console, _ []string) error {
			if err := readEnvironment(flags); err != nil {
				return err
			}
			if _, _, err := net.SplitHostPort(*addr); err != nil {
				return badUsage("--addr needs HOST:PORT, like 127.0.0.1:4048, not %q", *addr)
			}
			// With no host, or 0.0.0.0, Go dials this machine. The bare transport ignores HTTP_PROXY.
			direct := &http.Client{Timeout: healthPatience, Transport: &http.Transport{DisableKeepAlives: true}}
			c := client.Client{URL: "http://" + *addr, HTTP: direct}
			if err := c.Call(ctx, http.MethodGet, "/readyz", nil, nil); err != nil {
				return fmt.Errorf("no server is ready at %s: %w", *addr, err)
			}
			_, err := fmt.Fprintln(con.out, "ready")
			return err
		}
	},
}
