// Bench measures Fortyrace beside the servers that a team might otherwise build
// on, and prints the tables of docs/performance.md. Run it in its own folder, on Linux.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"fortyrace/server/bench/neighbours"
)

// options are the flags.
type options struct {
	rounds                        int
	workloads, scenes, contenders string
	release, plotFile, jsonFile   string
}

func main() {
	serveIfPeer()
	visitIfVisitor()
	var o options
	flag.IntVar(&o.rounds, "rounds", 3, "how many times to run each contender under each workload but neighbours")
	flag.StringVar(&o.workloads, "workloads", "", "only these `names`, with commas between: race, crowd, idle, race/10, crowd/10, idle/10; or neighbours alone")
	flag.StringVar(&o.scenes, "scenes", "", "only these `names` of the neighbours workload, with commas between: "+names(neighbours.Scenes, sceneName))
	flag.StringVar(&o.contenders, "contenders", "", "only these `names`, with commas between: "+names(contenders, contenderName))
	flag.StringVar(&o.release, "release", "", "the git `revision` to build the contenders release and release-embedded from")
	flag.StringVar(&o.plotFile, "plot", "", "the SVG `file` to draw the results in")
	flag.StringVar(&o.jsonFile, "json", "", "the `file` to write every run's figures to")
	flag.Parse()
	debug.SetGCPercent(800)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fail(o.bench(ctx))
}

func (o options) bench(ctx context.Context) error {
	cs, err := chooseContenders(o.contenders, o.release != "")
	if err != nil {
		return err
	}
	var ws []workload
	scenes, err := choose(neighbours.Scenes, o.scenes, sceneName)
	if err == nil && o.workloads != neighboursName {
		ws, err = choose(workloads, o.workloads, func(w workload) string { return w.name })
	}
	if err != nil {
		return err
	} else if ws != nil && o.scenes != "" {
		return errors.New("-scenes needs -workloads neighbours")
	}
	dir, err := os.MkdirTemp("", "fortyrace-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	programs, err := build(ctx, dir, o.release)
	if err != nil {
		return err
	}

	if o.workloads == neighboursName {
		all, err := runNeighbours(ctx, programs, scenes, cs)
		fmt.Print(all.table())
		return errors.Join(err, o.writeJSON(all))
	}
	samples, err := run(ctx, programs, o.rounds, ws, cs)
	if err != nil {
		return err
	}
	fmt.Print(samples.tables())
	if o.plotFile != "" {
		err = os.WriteFile(o.plotFile, []byte(samples.plot()), 0o644)
	}
	return errors.Join(err, o.writeJSON(samples))
}

func (o options) writeJSON(figures any) error {
	if o.jsonFile == "" {
		return nil
	}
	data, err := json.MarshalIndent(figures, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(o.jsonFile, data, 0o644)
}

func fail(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func names[T any](all []T, nameOf func(T) string) string {
	var list []string
	for _, t := range all {
		list = append(list, nameOf(t))
	}
	return strings.Join(list, ", ")
}

func choose[T any](all []T, names string, nameOf func(T) string) (chosen []T, err error) {
	if names == "" {
		return all, nil
	}
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(all, func(t T) bool { return nameOf(t) == name })
		if i < 0 {
			return nil, fmt.Errorf("nothing is named %q: see -help", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// run takes the contenders in turn, starting with another in each round, so that a drifting machine favours none.
func run(ctx context.Context, programs builds, rounds int, ws []workload, cs []contender) (samples results, err error) {
	for round := range rounds {
		for _, w := range ws {
			for i := range cs {
				c := cs[(i+round)%len(cs)]
				s, err := measure(ctx, programs.of(c), c, w)
				if err != nil {
					return nil, err
				}
				s.Round = round + 1
				fmt.Fprintln(os.Stderr, s)
				samples = append(samples, s)
			}
		}
	}
	return samples, nil
}
