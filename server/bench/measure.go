package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"fortyrace/internal/freeport"
	"fortyrace/internal/load"
)

// workload is a load, and how long it is played before and while it is measured.
type workload struct {
	name           string
	plan           load.Plan
	warmUp, length time.Duration
}

var workloads = []workload{
	{"race", load.Plan{Rooms: 500, Players: 4, Rate: 4000}, 2 * time.Second, 6 * time.Second},
	{"race/10", load.Plan{Rooms: 50, Players: 4, Rate: 400}, time.Second, 3 * time.Second},
	{"crowd", load.Plan{Rooms: 1, Players: 8, Spectators: 2000, Rate: 16}, time.Second, 6 * time.Second},
	{"crowd/10", load.Plan{Rooms: 1, Players: 8, Spectators: 200, Rate: 16}, time.Second, 3 * time.Second},
	{"idle", load.Plan{Rooms: 2000, Players: 4}, 0, 2 * time.Second},
	{"idle/10", load.Plan{Rooms: 200, Players: 4}, 0, time.Second},
}

// sample is one run of one contender under one workload.
type sample struct {
	Round     int         `json:"round"`
	Workload  string      `json:"workload"`
	Contender string      `json:"contender"`
	Report    load.Report `json:"report"`
	// The CPU is in microseconds for each acknowledged move.
	ServerCPU float64 `json:"serverCpu"`
	RedisCPU  float64 `json:"redisCpu"`
	// Memory is the growth of the server and its Redis, in kilobytes for each socket.
	Memory float64 `json:"memory"`
}

func (s sample) String() string {
	return fmt.Sprintf("round %d  %-9s %-16s CPU %7.1f + %6.1f µs   ack p50 %5.2f p99 %6.2f ms   progress p99 %5.1f ms   %5.1f KB",
		s.Round, s.Workload, s.Contender, s.ServerCPU, s.RedisCPU, s.Report.Ack.P50, s.Report.Ack.P99, s.Report.Progress.P99, s.Memory)
}

// stack is a contender's processes: the server, and then its Redis if it has one.
type stack []*process

func (s stack) usage() (all [2]usage, err error) {
	for i, p := range s {
		if all[i], err = p.usage(); err != nil {
			break
		}
	}
	return all, err
}

func (s stack) stop() (output string) {
	for _, p := range s {
		output += p.stop()
	}
	return output
}

// startRedis starts a Redis for the site, if the contender uses one.
func (c contender) startRedis(ctx context.Context, at *site) (stack, error) {
	if !c.usesRedis {
		return nil, nil
	}
	port, err := freeport.Next()
	if err != nil {
		return nil, err
	}
	redis, err := start(ctx, port, nil, "redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", at.dir,
		"--save", "", "--appendonly", "yes", "--appendfsync", "everysec", "--auto-aof-rewrite-percentage", "0", "--loglevel", "warning")
	if err != nil {
		return nil, err
	}
	at.redisURL = "redis://" + loopback(port)
	return stack{redis}, nil
}

func (c contender) startServer(ctx context.Context, at site) (server *process, url string, err error) {
	if at.port, err = freeport.Next(); err != nil {
		return nil, "", err
	}
	env, argv := c.command(at)
	if at.descriptors > 0 {
		argv = append([]string{"sh", "-c", fmt.Sprintf(`ulimit -n %d && exec "$0" "$@"`, at.descriptors)}, argv...)
	}
	server, err = start(ctx, at.port, env, argv[0], argv[1:]...)
	return server, "http://" + loopback(at.port), err
}

func (c contender) start(ctx context.Context, at site) (running stack, url string, err error) {
	if running, err = c.startRedis(ctx, &at); err != nil {
		return nil, "", err
	}
	server, url, err := c.startServer(ctx, at)
	if err != nil {
		return running, "", err
	}
	return append(stack{server}, running...), url, nil
}

// measure gives a workload to a fresh contender with an empty store.
func measure(ctx context.Context, binary string, c contender, w workload) (_ sample, err error) {
	dir, err := os.MkdirTemp("", "fortyrace-bench")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(dir)
	running, url, err := c.start(ctx, site{binary: binary, dir: dir, workload: strings.TrimSuffix(w.name, "/10")})
	defer func() {
		if output := running.stop(); err != nil {
			err = fmt.Errorf("%s under %s: %w\n%s", c.name, w.name, err, output)
		}
	}()
	if err != nil {
		return sample{}, err
	}

	client := load.NewHTTPClient()
	seat := func(plan load.Plan) (*load.Session, error) {
		defer client.CloseIdleConnections()
		return load.Seat(ctx, c.target(url, client), plan, nil)
	}
	// One room first, so that what a server sets up only once is no cost of a connection.
	first, err := seat(load.Plan{Rooms: 1, Players: w.plan.Players})
	if err != nil {
		return sample{}, err
	}
	defer first.Close()
	empty, err := running.usage()
	if err != nil {
		return sample{}, err
	}
	session, err := seat(w.plan)
	if err != nil {
		return sample{}, err
	}
	defer session.Close()
	runtime.GC() // The generator's own collector should not run into the measurement.

	report := session.Play(ctx, w.warmUp, nil)
	before, err := running.usage()
	if err != nil {
		return sample{}, err
	}
	if report.ErrorCount() == 0 {
		report = session.Play(ctx, w.length, nil)
	}
	after, err := running.usage()
	switch {
	case ctx.Err() != nil:
		return sample{}, ctx.Err()
	case report.ErrorCount() > 0:
		return sample{}, fmt.Errorf("the run had errors:\n%v", report)
	}

	s := sample{Workload: w.name, Contender: c.name, Report: report}
	s.Memory = float64(after[0].resident+after[1].resident-empty[0].resident-empty[1].resident) / 1000 / float64(w.plan.Sockets())
	if moves := float64(report.Ack.Count); moves > 0 {
		s.ServerCPU, s.RedisCPU = float64(after[0].cpu-before[0].cpu)/1000/moves, float64(after[1].cpu-before[1].cpu)/1000/moves
	}
	return s, err
}
