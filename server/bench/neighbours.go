package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"fortyrace/server/bench/neighbours"
)

const (
	// neighboursName chooses this workload, which has a table of its own.
	neighboursName = "neighbours"
	// mostMemory is the resident size at which a server is killed, so that it can't take the machine down.
	mostMemory = 1 << 30
	// descriptors is the server's limit of open files: fewer than the visitor's idle connections.
	descriptors = 12_000
	// sceneWait bounds a whole scene, set-up included.
	sceneWait = 3 * time.Minute
)

// neighboursPlan is the size of the neighbours workload, and how long the quiet people play alone and beside the visitor.
type neighboursPlan struct {
	size          neighbours.Size
	alone, beside time.Duration
}

var fullNeighbours = neighboursPlan{neighbours.Full, 3 * time.Second, 6 * time.Second}

// visit is one scene on one contender.
type visit struct {
	Scene     string                `json:"scene"`
	Contender string                `json:"contender"`
	Alone     neighbours.Experience `json:"alone"`
	Beside    neighbours.Experience `json:"beside"`
	Visitor   neighbours.Outcomes   `json:"visitor"`
	// PeakMemory is the server's highest resident size, and Stored the growth of its store, in bytes.
	PeakMemory int64 `json:"peakMemory"`
	Stored     int64 `json:"stored"`
	// Died is set if the server ended, or was killed at mostMemory.
	Died bool `json:"died"`
}

// runNeighbours goes on after a scene that can't be played, and returns its error with the other scenes' figures.
func runNeighbours(ctx context.Context, programs builds, scenes []neighbours.Scene, cs []contender) (all visits, failures error) {
	for _, scene := range scenes {
		for _, c := range cs {
			if !c.isFortyrace() {
				continue
			}
			v, err := measureScene(ctx, programs.of(c), c, scene, fullNeighbours)
			if ctx.Err() != nil {
				return all, ctx.Err()
			} else if err != nil {
				failures = errors.Join(failures, err)
				continue
			}
			fmt.Fprint(os.Stderr, v.row())
			all = append(all, v)
		}
	}
	return all, failures
}

// measureScene plays a scene against a fresh server with its default limits.
func measureScene(ctx context.Context, binary string, c contender, scene neighbours.Scene, plan neighboursPlan) (v visit, err error) {
	ctx, cancel := context.WithTimeout(ctx, sceneWait)
	defer cancel()
	dir, err := os.MkdirTemp("", "fortyrace-bench")
	if err != nil {
		return v, err
	}
	defer os.RemoveAll(dir)
	at := site{binary: binary, dir: dir, descriptors: descriptors}
	running, err := c.startRedis(ctx, &at)
	defer func() {
		if output := running.stop(); err != nil {
			err = fmt.Errorf("%s in the scene %s: %w\n%s", c.name, scene.Name, err, output)
		}
	}()
	if err != nil {
		return v, err
	}
	visitor := &neighbours.Visitor{Size: plan.size}
	if scene.NeedsPreparing() {
		if err := prepare(ctx, c, at, scene, visitor); err != nil {
			return v, fmt.Errorf("can't set it up: %w", err)
		}
	}

	server, url, err := c.startServer(ctx, at)
	if err != nil {
		return v, err
	}
	running, visitor.URL = append(running, server), url
	peak := server.limitMemory(mostMemory)
	quiet, err := neighbours.SeatQuiet(ctx, url)
	if err != nil {
		return v, err
	}
	defer quiet.Close()
	v = visit{Scene: scene.Name, Contender: c.name, Alone: quiet.Play(ctx, plan.alone, false)}
	if v.Alone.Race.ErrorCount() > 0 {
		return v, fmt.Errorf("the quiet race had errors with no visitor:\n%v", v.Alone.Race)
	}
	before, err := at.storedBytes()
	if err != nil {
		return v, err
	}
	v.Visitor, err = besideVisitor(ctx, scene, visitor, func() { v.Beside = quiet.Play(ctx, plan.beside, scene.AsksSolver) })
	v.PeakMemory, v.Died = peak(), server.hasExited()
	if err != nil && !v.Died {
		return v, err
	}
	after, err := at.storedBytes()
	v.Stored = max(after-before, 0)
	return v, err
}

var rateFlag = regexp.MustCompile(`--max-[a-z-]+-per-[a-z-]+`)

// prepare stores a scene through a server whose rates and quotas are all raised, and stops that server.
func prepare(ctx context.Context, c contender, at site, scene neighbours.Scene, visitor *neighbours.Visitor) error {
	help, err := exec.CommandContext(ctx, at.binary, "serve", "--help").Output()
	if err != nil {
		return err
	}
	for _, name := range rateFlag.FindAllString(string(help), -1) {
		at.flags = append(at.flags, name+"=1000000000")
	}
	server, url, err := c.startServer(ctx, at)
	if err != nil {
		return err
	}
	visitor.URL = url
	err = visitor.Prepare(ctx, scene)
	if output := server.drain(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

type visits []visit

// A quiet person's wait should stay within mostSlowdown times what it is alone, or unnoticedMs if that is more.
const (
	mostSlowdown = 3
	unnoticedMs  = 25
	mostPeak     = 150e6
)

// faults says what the visitor cost others.
func (v visit) faults() (faults []string) {
	slowed := func(alone, beside float64) bool { return beside > max(mostSlowdown*alone, unnoticedMs) }
	for _, check := range []struct {
		fault string
		found bool
	}{
		{"died", v.Died},
		{"slow acks", slowed(v.Alone.Race.Ack.P99, v.Beside.Race.Ack.P99)},
		{"slow boards", slowed(v.Alone.Boards.Served().Median, v.Beside.Boards.Served().Median)},
		{"lost moves", v.Beside.Race.ErrorCount() > 0},
		{"lost boards", !v.Beside.Boards.AllServed()},
		{"no /healthz", !v.Beside.Health.AllServed()},
		{"no outlook", !v.Beside.Outlook.AllServed()},
		{"memory", v.PeakMemory > mostPeak},
	} {
		if check.found {
			faults = append(faults, check.fault)
		}
	}
	return faults
}

// soonness is the median and the slowest time of what was always served, and otherwise all that came of it.
func soonness(all neighbours.Outcomes) string {
	if len(all) == 1 && all.AllServed() {
		return fmt.Sprintf("%s, at most %s", amount(all[0].Median, "ms"), amount(all[0].Slowest, "ms"))
	}
	return all.String()
}

func (v visit) row() string {
	verdict := "met"
	if faults := v.faults(); faults != nil {
		verdict = "**" + strings.Join(faults, ", ") + "**"
	}
	return tableRow(v.Scene, title(v.Contender), amount(v.Alone.Race.Ack.P99, "ms"), amount(v.Beside.Race.Ack.P99, "ms"),
		soonness(v.Beside.Boards), soonness(v.Beside.Health), v.Beside.Outlook.String(),
		amount(float64(v.PeakMemory)/1e6, "MB"), amount(float64(v.Stored)/1e6, "MB"), v.Visitor.String(), verdict)
}

// table returns Markdown.
func (all visits) table() string {
	var text strings.Builder
	text.WriteString(tableRow("scene", "server", "ack p99 alone", "beside the visitor", "board", "/healthz", "outlook", "peak memory", "stored", "the visitor got", ""))
	text.WriteString("|---|---|--:|--:|---|---|---|--:|--:|---|---|\n")
	for _, v := range all {
		text.WriteString(v.row())
	}
	return text.String()
}
