package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type results []sample

// figure is one thing measured under one workload.
type figure struct {
	workload, what, unit string
	of                   func(sample) float64
}

func (f figure) String() string { return f.workload + ": " + f.what }

// tenth is the same figure at a tenth of the size.
func (f figure) tenth() figure {
	f.workload += "/10"
	return f
}

func cpu(s sample) float64 { return s.ServerCPU + s.RedisCPU }

var (
	raceCPU       = figure{"race", "CPU a move", "µs", cpu}
	raceRedis     = figure{"race", "of which Redis", "µs", func(s sample) float64 { return s.RedisCPU }}
	raceAckMedian = figure{"race", "ack p50", "ms", func(s sample) float64 { return s.Report.Ack.P50 }}
	raceAck       = figure{"race", "ack p99", "ms", func(s sample) float64 { return s.Report.Ack.P99 }}
	raceProgress  = figure{"race", "progress p99", "ms", func(s sample) float64 { return s.Report.Progress.P99 }}
	crowdCPU      = figure{"crowd", "CPU a move", "ms", func(s sample) float64 { return cpu(s) / 1000 }}
	crowdEach     = figure{"crowd", "CPU a move and socket", "µs", func(s sample) float64 { return cpu(s) / float64(s.Report.Sockets()) }}
	crowdProgress = figure{"crowd", "progress p99", "ms", raceProgress.of}
	idleMemory    = figure{"idle", "memory a connection", "KB", func(s sample) float64 { return s.Memory }}
)

// goals are the most that each figure of ours should be, as a multiple of a peer's.
var goals = []struct {
	figure
	ours, peer string
	most       float64
}{
	{raceCPU, "redis", "centrifuge", 0.5},
	{raceCPU, "redis", "floor", 1.25},
	{raceAck, "redis", "centrifuge", 1.25},
	{raceAck, "redis", "colyseus", 0.25},
	{crowdCPU, "redis", "centrifuge", 0.5},
	{crowdCPU, "redis", "colyseus", 0.7},
	{idleMemory, "redis", "centrifuge", 0.85},
	{raceCPU, "embedded", "floor", 1.6},
	{raceCPU, "redis", "release", 1.1},
	{raceCPU, "embedded", "release-embedded", 1.1},
}

// mostGrowth is the most that a cost should grow with ten times the load.
const mostGrowth = 1.2

// values returns a contender's figure in each round.
func (r results) values(f figure, contender string) (values []float64) {
	for _, s := range r {
		if s.Workload == f.workload && s.Contender == contender {
			values = append(values, f.of(s))
		}
	}
	return values
}

// ratios divides round by round, and gives none unless both sides were measured.
func ratios(above, below []float64) (ratios []float64) {
	for i := range min(len(above), len(below)) {
		ratios = append(ratios, above[i]/below[i])
	}
	return ratios
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// amount writes a figure to two or three digits.
func amount(value float64, unit string) string {
	if value == 0 {
		return "–"
	}
	decimals := 0
	if math.Abs(value) < 20 {
		decimals = 1
	}
	if math.Abs(value) < 1 {
		decimals = 2
	}
	return fmt.Sprintf("%.*f %s", decimals, value, unit)
}

func title(name string) string {
	return contenders[slices.IndexFunc(contenders, func(c contender) bool { return c.name == name })].title
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// tables returns Markdown: the figures, and then the ratios beside their goals.
func (r results) tables() string {
	var text strings.Builder
	row := func(cells ...string) { text.WriteString(tableRow(cells...)) }
	entrants := slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool {
		return !slices.ContainsFunc(r, func(s sample) bool { return s.Contender == c.name })
	})
	heading := []string{"median"}
	for _, c := range entrants {
		heading = append(heading, c.title)
	}
	row(heading...)
	text.WriteString("|---|" + strings.Repeat("--:|", len(entrants)) + "\n")
	for _, f := range []figure{
		raceCPU, raceRedis, raceAckMedian, raceAck, raceProgress, crowdCPU, crowdProgress, idleMemory,
		raceCPU.tenth(), raceAck.tenth(), crowdCPU.tenth(), idleMemory.tenth(),
	} {
		cells, measured := []string{f.String()}, false
		for _, c := range entrants {
			value := median(r.values(f, c.name))
			cells, measured = append(cells, amount(value, f.unit)), measured || value != 0
		}
		if measured {
			row(cells...)
		}
	}

	text.WriteString("\n| figure | ratio | median | range | goal | |\n|---|---|--:|--:|--:|---|\n")
	compare := func(f figure, what string, ratios []float64, most float64) {
		if len(ratios) == 0 {
			return
		}
		verdict := "met"
		if median(ratios) > most {
			verdict = "**missed**"
		}
		row(f.String(), what, fmt.Sprintf("%.2f", median(ratios)), fmt.Sprintf("%.2f–%.2f", slices.Min(ratios), slices.Max(ratios)), fmt.Sprint("≤ ", most), verdict)
	}
	for _, g := range goals {
		compare(g.figure, title(g.ours)+" ÷ "+title(g.peer), ratios(r.values(g.figure, g.ours), r.values(g.figure, g.peer)), g.most)
	}
	for _, f := range []figure{raceCPU, crowdEach, idleMemory} {
		compare(f, title("redis")+", full size ÷ a tenth", ratios(r.values(f, "redis"), r.values(f.tenth(), "redis")), mostGrowth)
	}
	return text.String()
}
