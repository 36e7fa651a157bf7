package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
)

// handleSignals keeps SIGHUP and SIGPIPE from killing a server, until release. The context ends
// when a server that runs in a terminal loses it, as any program there would, unless under nohup.
func handleSignals(ctx context.Context, log *slog.Logger) (_ context.Context, release func()) {
	attached := hasTerminal() && !signal.Ignored(syscall.SIGHUP)
	ctx, stop := context.WithCancel(ctx)
	// Nobody reads brokenPipes: asking for SIGPIPE is what turns it into the error of a write.
	hangups, brokenPipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	go func() {
		for range hangups {
			if !attached {
				log.Warn("ignoring SIGHUP: there is nothing to reload, and SIGTERM stops the server")
			} else if ctx.Err() == nil {
				log.Warn("stopping on SIGHUP: to outlive its terminal, run the server under nohup or as a service")
				stop()
			}
		}
	}()
	return ctx, func() {
		signal.Stop(hangups)
		signal.Stop(brokenPipes)
		close(hangups)
		stop()
	}
}

// hasTerminal reports whether the process has a controlling terminal, the only kind that hangs up on it.
func hasTerminal() bool {
	tty, err := os.Open("/dev/tty")
	return err == nil && tty.Close() == nil
}
