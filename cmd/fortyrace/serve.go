package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"fortyrace/server"
)

var serveCommand = command{
	name:    "serve",
	summary: "run the server",
	details: "Every flag can also be set in the environment: --public-url is FORTYRACE_PUBLIC_URL.",
	examples: []string{
		"fortyrace",
		"fortyrace --addr 127.0.0.1:8080 --data ./data",
		"fortyrace --redis redis://localhost:6379 --public-url https://cards.example.org --trusted-proxies 127.0.0.1",
	},
	setup: func(flags *flag.FlagSet) action {
		config := storeFlags(flags)
		flags.StringVar(&config.Addr, "addr", server.DefaultAddr, "the `HOST:PORT` to listen on; with no host, all interfaces")
		flags.StringVar(&config.AdminAddr, "admin-addr", "", "a private `HOST:PORT` for /metrics and /debug/pprof")
		flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` that people use, for invites and previews behind a proxy")
		proxies := flags.String("trusted-proxies", "", "the `addresses` or CIDR ranges, with commas between, whose X-Forwarded headers count")
		flags.StringVar(&config.OperatorToken, "operator-token", "", "a secret `token` that turns on the route for striking entries and names")
		keepFlags(flags, config)
		flags.DurationVar(&config.DrainDelay, "drain-delay", 0, "how long to go on serving after SIGTERM, with /readyz failing")
		flags.StringVar(&config.Transport, "transport", server.TransportAuto, "the `kind` of network code: auto, or plain to do without the faster code for Linux")
		pool := flags.Uint("deal-pool", server.DefaultDealPool, "the `number` of proven deals to keep ready of each kind; 0 turns background solving off")
		logFormat := flags.String("log-format", "text", "the logs' `format`: text or json")
		var logLevel slog.Level
		flags.TextVar(&logLevel, "log-level", slog.LevelInfo, "the least `level` to log: debug, info, warn or error")
		limits := map[string]*int{}
		for _, l := range server.Limits() {
			limits[l.Name] = flags.Int("max-"+l.Name, l.Default, "limit: "+l.About)
		}

		return func(ctx context.Context, con console, _ []string) error {
			if err := readEnvironment(flags); err != nil {
				return err
			}
			format, err := logHandler(*logFormat, logLevel)
			if err != nil {
				return err
			}
			config.TrustedProxies = strings.Fields(strings.ReplaceAll(*proxies, ",", " "))
			config.DealPool = cmp.Or(int(*pool), -1)
			config.Version, config.Limits = buildVersion(), map[string]int{}
			for name, value := range limits {
				config.Limits[name] = *value
			}
			if err := config.Validate(); err != nil {
				return badUsage("%w", err)
			}
			return serve(ctx, con, *config, format)
		}
	},
}

// serve runs the server, which neither waits for nor dies with the readers of its two streams.
// When one stream fails, the other says so.
func serve(ctx context.Context, con console, config server.Config, format func(io.Writer) slog.Handler) error {
	out, logs := newLineQueue(con.out), newLineQueue(con.err)
	log := slog.New(format(logs))
	out.failed = func(err error) { log.Warn("standard output can't be written to; serving goes on", "error", err) }
	logs.failed = func(err error) {
		slog.New(format(out)).Error("standard error can't be written to; serving goes on without a log", "error", err)
	}
	logs.resumed = func(dropped int64) {
		log.Error("lines are missing from this log, which couldn't take them in time", "lines", dropped)
	}
	ctx, release := handleSignals(ctx, log)
	defer release()
	defer out.close()
	defer logs.close()

	config.Logger = log
	config.Ready = func(at server.Addresses) { printAddresses(out, at, config.PublicURL) }
	if err := server.Run(ctx, config); err != nil {
		printError(logs, err) // The caller would wait for a stalled reader.
		return errAnswerNo
	}
	return nil
}

// storeFlags declares the flags that say where the data is.
func storeFlags(flags *flag.FlagSet) *server.Config {
	var config server.Config
	flags.StringVar(&config.DataDir, "data", "", "the `folder` of the embedded store; by default, one in your user's data folder")
	flags.StringVar(&config.Redis, "redis", "", "the `URL` of a Redis to use instead, like redis://localhost:6379")
	flags.StringVar(&config.RedisPrefix, "redis-prefix", "", "the `text` that all keys in Redis begin with")
	flags.StringVar(&config.RedisCA, "redis-ca", "", "a PEM `file` of the authorities to trust for Redis's TLS")
	return &config
}

// readEnvironment fills in the flags that the command line left out.
func readEnvironment(flags *flag.FlagSet) (err error) {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	flags.VisitAll(func(f *flag.Flag) {
		name := "FORTYRACE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := strings.TrimSpace(os.Getenv(name)); value != "" && !given[f.Name] && err == nil {
			if bad := flags.Set(f.Name, value); bad != nil {
				err = badUsage("%s: %w", name, badValue(f, value, bad))
			}
		}
	})
	return err
}

func logHandler(format string, level slog.Level) (func(io.Writer) slog.Handler, error) {
	options := &slog.HandlerOptions{Level: level}
	switch strings.ToLower(format) {
	case "text":
		return func(w io.Writer) slog.Handler { return slog.NewTextHandler(w, options) }, nil
	case "json":
		return func(w io.Writer) slog.Handler { return slog.NewJSONHandler(w, options) }, nil
	}
	return nil, badUsage("--log-format is text or json, not %q", format)
}

func printAddresses(w io.Writer, at server.Addresses, public string) {
	text := "Fortyrace is running. Ctrl-C stops it.\n"
	for _, line := range [][2]string{
		{"Play here", at.Local}, {"Friends on your network", at.Network}, {"Everyone", public}, {"Metrics and pprof", at.Admin},
	} {
		if line[1] != "" {
			text += fmt.Sprintf("  %-25s %s\n", line[0]+":", line[1])
		}
	}
	fmt.Fprint(w, text)
}
