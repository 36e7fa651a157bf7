// Bench measures Fortyrace beside the servers that a team might otherwise build
// on, and prints the tables of docs/performance.md. Run it in its own folder, on Linux.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

func main() {
	serveIfPeer()
	rounds := flag.Int("rounds", 3, "how many times to run each contender under each workload")
	loads := flag.String("workloads", "", "only these `names`, with commas between: race, crowd, idle, race/10, crowd/10, idle/10")
	servers := flag.String("contenders", "", "only these `names`, with commas between: redis, embedded, floor, centrifuge, colyseus")
	plotFile := flag.String("plot", "", "the SVG `file` to draw the results in")
	jsonFile := flag.String("json", "", "the `file` to write every run's figures to")
	flag.Parse()
	debug.SetGCPercent(800)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	ws, err := choose(workloads, *loads, func(w workload) string { return w.name })
	fail(err)
	cs, err := choose(contenders, *servers, func(c contender) string { return c.name })
	fail(err)
	samples, err := run(ctx, *rounds, ws, cs)
	fail(err)
	fmt.Print(samples.tables())
	if *plotFile != "" {
		fail(os.WriteFile(*plotFile, []byte(samples.plot()), 0o644))
	}
	if *jsonFile != "" {
		data, err := json.MarshalIndent(samples, "", "  ")
		fail(err)
		fail(os.WriteFile(*jsonFile, data, 0o644))
	}
}

func fail(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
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
func run(ctx context.Context, rounds int, ws []workload, cs []contender) (samples results, err error) {
	dir, err := os.MkdirTemp("", "fortyrace-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "fortyrace")
	if output, err := exec.CommandContext(ctx, "go", "build", "-C", "../..", "-o", binary, "./cmd/fortyrace").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("can't build Fortyrace (run the bench in server/bench): %w\n%s", err, output)
	}
	for round := range rounds {
		for _, w := range ws {
			for i := range cs {
				s, err := measure(ctx, binary, cs[(i+round)%len(cs)], w)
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
