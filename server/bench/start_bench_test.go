package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

const (
	// gameMessages is the length of each stored game, at one move a message.
	gameMessages = 300
	// lastOfFormat1 is the git revision that writes the backups of format 1.
	lastOfFormat1 = "e8a4faa"
	// settleTime is how long a server's memory is watched once it is ready, as its background work begins then.
	settleTime = 5 * time.Second
)

// BenchmarkImportAndStart imports a backup of finished games into an empty embedded store with the real
// program, and then starts it there. Its memory figures are peak resident sizes. Run it with -benchtime 1x.
func BenchmarkImportAndStart(b *testing.B) {
	for _, size := range []struct{ format, games int }{{1, 20_000}, {2, 20_000}, {2, 100_000}} {
		b.Run(fmt.Sprintf("format=%d/games=%d", size.format, size.games), func(b *testing.B) {
			programs := must(build(b.Context(), b.TempDir(), map[int]string{1: lastOfFormat1}[size.format]))(b)
			games := identities(size.games)
			backup := writeBackup(b, map[int]string{1: programs.release, 2: programs.current}[size.format], games)
			for b.Loop() {
				at := site{binary: programs.current, dir: b.TempDir()}
				measureImport(b, at, backup, len(games))
				measureStart(b, at, games[len(games)-1])
				b.ReportMetric(float64(must(at.storedBytes())(b))/1e6, "disk-MB")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func measureImport(b *testing.B, at site, backup string, races int) {
	began := time.Now()
	p := must(spawn(nil, at.binary, "import", "--data", at.dataDir(), backup))(b)
	peak := p.limitMemory(mostMemory)
	<-p.exited
	b.ReportMetric(time.Since(began).Seconds(), "import-s")
	b.ReportMetric(float64(peak())/1e6, "import-MB")
	if output := p.stop(); !p.cmd.ProcessState.Success() || !strings.Contains(output, fmt.Sprintf("races: %d,", races)) {
		b.Fatalf("the import ended with %v at %d bytes:\n%s", p.cmd.ProcessState, peak(), output)
	}
}

func measureStart(b *testing.B, at site, game identity) {
	began := time.Now()
	server, url, err := embedded(b).startServer(b.Context(), at)
	check(b, err)
	defer server.stop()
	peak, anyone := server.limitMemory(mostMemory), &client.Client{URL: url}
	check(b, anyone.Call(b.Context(), http.MethodGet, "/readyz", nil, nil))
	b.ReportMetric(time.Since(began).Seconds()*1000, "start-ms")

	var replay protocol.Replay
	check(b, anyone.Call(b.Context(), http.MethodGet, "/api/rooms/"+game.code+"/races/1/replay", nil, &replay))
	if replay.Room.WatchCode != game.watchCode || len(replay.Games) != 1 || len(replay.Games[0].Turns) != gameMessages {
		b.Fatalf("the game %v came back as %+v", game, replay)
	}
	time.Sleep(settleTime)
	b.ReportMetric(float64(peak())/1e6, "start-MB")
}
