package main

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"fortyrace/internal/load"
	"fortyrace/server/bench/neighbours"
)

func TestEverySceneIsPlayedBesideTheQuietPeople(t *testing.T) {
	if _, err := exec.LookPath("redis-server"); err != nil || runtime.GOOS != "linux" || testing.Short() {
		t.Skip("builds the real binary, and needs Linux and redis-server")
	}
	programs, err := build(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	stores, err := chooseContenders("redis,embedded", false)
	if err != nil {
		t.Fatal(err)
	}
	small := neighboursPlan{alone: 200 * time.Millisecond, beside: 400 * time.Millisecond, size: neighbours.Size{
		Players: 3, Moves: 10, LongGame: 40, Requests: 2, Messages: 30, Outlooks: 1, Sockets: 2, Spectators: 3, IdleConnections: 5,
	}}
	for i, scene := range neighbours.Scenes {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			v, err := measureScene(t.Context(), programs.current, stores[i%len(stores)], scene, small)
			if err != nil {
				t.Fatal(err)
			}
			// Empty frames are no use of the server, so it may refuse the very first.
			visited := v.Visitor.Served().Count > 0 || scene.Name == "frames" && len(v.Visitor) > 0
			quiet := v.Beside
			if !visited || v.Died || v.PeakMemory == 0 || quiet.Race.Ack.Count == 0 || quiet.Boards.Served().Count == 0 || len(quiet.Health) == 0 ||
				(len(quiet.Outlook) > 0) != scene.AsksSolver {
				t.Errorf("%+v", v)
			}
		})
	}
}

func TestAVisitIsMarkedWithWhatItCostOthers(t *testing.T) {
	acks := func(p99 float64) neighbours.Experience {
		return neighbours.Experience{Race: load.Report{Ack: load.Latency{P99: p99}}}
	}
	refused := neighbours.Outcomes{{What: "unavailable", Count: 1}}
	for want, visits := range map[string][]visit{
		"met":              {{Alone: acks(1), Beside: acks(25)}, {Alone: acks(10), Beside: acks(30)}, {Visitor: refused, PeakMemory: 149e6}},
		"**slow acks**":    {{Alone: acks(1), Beside: acks(26)}, {Alone: acks(10), Beside: acks(31)}},
		"**died, memory**": {{Died: true, PeakMemory: 151e6}},
		"**slow boards**":  {{Beside: neighbours.Experience{Boards: neighbours.Outcomes{{What: neighbours.Served, Median: 26}}}}},
		"**no outlook**":   {{Beside: neighbours.Experience{Outlook: refused}}},
		"**no /healthz**":  {{Beside: neighbours.Experience{Health: refused}}},
		"**lost moves**":   {{Beside: neighbours.Experience{Race: load.Report{Errors: map[string]int64{"no ack": 1}}}}},
	} {
		for _, v := range visits {
			if v.Contender = "redis"; !strings.HasSuffix(v.row(), "| "+want+" |\n") {
				t.Errorf("want %s: %s", want, v.row())
			}
		}
	}
}
