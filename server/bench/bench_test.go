package main

import (
	"encoding/xml"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"fortyrace/internal/load"
)

func TestMain(m *testing.M) {
	serveIfPeer()
	visitIfVisitor()
	os.Exit(m.Run())
}

// Colyseus is left out, as it would need its packages installed: the bench itself fails on any lost reply.
func TestThePeersInGoCarryEveryMoveAndAreCharged(t *testing.T) {
	if _, err := exec.LookPath("redis-server"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux and redis-server")
	}
	peers, err := choose(contenders, "floor,centrifuge", contenderName)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range peers {
		s, err := measure(t.Context(), "", c, workload{plan: load.Plan{Rooms: 2, Players: 3, Spectators: 1, Rate: 200}, length: 300 * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		if r := s.Report; r.ProgressMoves == 0 || r.Progress.Count != 3*r.ProgressMoves || s.ServerCPU <= 0 || (s.RedisCPU > 0) != c.usesRedis {
			t.Errorf("%v\n%v", s, r)
		}
	}
}

func TestARatioIsTheMedianOfItsRounds(t *testing.T) {
	var r results
	for _, round := range [][3]float64{{10, 100, 5}, {90, 100, 90}, {120, 300, 100}} {
		for i, name := range []string{"redis", "centrifuge", "floor"} {
			r = append(r, sample{Workload: "race", Contender: name, ServerCPU: round[i]})
		}
	}
	for _, want := range []string{"Centrifuge + Redis | 0.40 | 0.10–0.90 | ≤ 0.5 | met", "floor | 1.20 | 1.00–2.00 | ≤ 1.25 | met"} {
		if !strings.Contains(r.tables(), want) {
			t.Errorf("no %q in:\n%s", want, r.tables())
		}
	}
	if worse := r[3:6].tables(); !strings.Contains(worse, "0.90 | 0.90–0.90 | ≤ 0.5 | **missed**") {
		t.Errorf("a miss isn't marked:\n%s", worse)
	}
	var svg struct {
		Labels []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(r.plot()), &svg); err != nil || !strings.Contains(strings.Join(svg.Labels, "|"), "Fortyrace + Redis|90 µs") {
		t.Errorf("the plot says %q: %v", svg.Labels, err)
	}
}
