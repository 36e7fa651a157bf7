package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/internal/load"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// identity is all that tells one stored game from another.
type identity struct{ code, watchCode, player string }

// identities returns n, no two with any part alike, and in no order.
func identities(n int) []identity {
	const letters = "23456789BCDFGHJKMNPQRSTVWXZ"
	random, taken := rand.New(rand.NewPCG(40, 8)), map[string]bool{}
	code := func(length int) (code string) {
		for code == "" || taken[code] {
			for code = ""; len(code) < length; {
				code += string(letters[random.IntN(len(letters))])
			}
		}
		taken[code] = true
		return code
	}
	all := make([]identity, n)
	for i := range all {
		all[i] = identity{code(6), code(10), fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), i)}
	}
	return all
}

// rename puts another identity in this one's place. Each part keeps its length, so any encoding stays valid.
func (from identity) rename(data []byte, to identity) []byte {
	for _, part := range [][2]string{{from.watchCode, to.watchCode}, {from.code, to.code}, {from.player, to.player}} {
		data = bytes.ReplaceAll(data, []byte(part[0]), []byte(part[1]))
	}
	return data
}

// backupLine is a log, a value, or a page of a ranked set or an index, as a backup has it.
type backupLine struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	KeepMs  int64  `json:"keepMs,omitempty"`
	Records []struct {
		ID   string `json:"id"`
		Data []byte `json:"data"`
	} `json:"records,omitempty"`
	Value   []byte `json:"value,omitempty"`
	Members []struct {
		Member string `json:"member"`
		Score  int64  `json:"score"`
	} `json:"members,omitempty"`
	Entries [][]byte `json:"entries,omitempty"`
}

func (l backupLine) renamed(from, to identity) backupLine {
	l.Records, l.Members, l.Entries = slices.Clone(l.Records), slices.Clone(l.Members), slices.Clone(l.Entries)
	l.Name, l.Value = string(from.rename([]byte(l.Name), to)), from.rename(l.Value, to)
	for i := range l.Records {
		l.Records[i].Data = from.rename(l.Records[i].Data, to)
	}
	for i := range l.Members {
		l.Members[i].Member = string(from.rename([]byte(l.Members[i].Member), to))
	}
	for i := range l.Entries {
		l.Entries[i] = from.rename(l.Entries[i], to)
	}
	return l
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func must[T any](v T, err error) func(*testing.B) T {
	return func(b *testing.B) T {
		b.Helper()
		check(b, err)
		return v
	}
}

func embedded(b *testing.B) contender { return must(chooseContenders("embedded", false))(b)[0] }

// exportOneGame has a new guest win a solo game on a program's embedded store, and returns that program's backup.
func exportOneGame(b *testing.B, binary string) (identity, io.Reader) {
	ctx, at := b.Context(), site{binary: binary, dir: b.TempDir()}
	server, url, err := embedded(b).startServer(ctx, at)
	check(b, err)
	defer server.stop()
	guest, won := &client.Client{URL: url}, load.WonGame(gameMessages)
	check(b, guest.Register(ctx, "Quiet Heron"))
	room := must(guest.CreateRoom(ctx, protocol.Choices{Seed: new(won.Seed.String()), Seats: new(1)}))(b)
	seat := must(guest.Sit(ctx, room.Code))(b)
	defer seat.Close()
	check(b, seat.Send(ctx, protocol.Start{}))
	must(seat.Deal(ctx))(b)
	for _, move := range won.Moves {
		must(seat.Play(ctx, move))(b)
	}
	for stats := (protocol.Statistics{}); len(stats.Variants) == 0; time.Sleep(100 * time.Millisecond) {
		check(b, guest.Call(ctx, http.MethodGet, "/api/me/statistics", nil, &stats))
	}
	seat.Close()
	time.Sleep(time.Second) // Nothing public tells when the room has been saved. The import's count would show that it wasn't.
	server.drain()
	backup := filepath.Join(at.dir, "backup.gz")
	if output, err := exec.Command(binary, "export", "--data", at.dataDir(), backup).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return identity{room.Code, room.WatchCode, guest.Guest.ID}, must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(backup))(b))))(b)
}

// writeBackup returns the path of a backup in a program's own format, with a copy of one game for each
// identity. The games are over an hour old: whatever would have expired by then is left out.
func writeBackup(b *testing.B, binary string, games []identity) string {
	original, exported := exportOneGame(b, binary)
	lines := slices.Collect(strings.Lines(string(must(io.ReadAll(exported))(b))))
	file := must(os.Create(filepath.Join(b.TempDir(), "backup")))(b)
	defer file.Close()
	buffer, sum := bufio.NewWriter(file), sha256.New()
	out := io.MultiWriter(buffer, sum)
	must(io.WriteString(out, lines[0]))(b)
	for _, text := range lines[1 : len(lines)-1] {
		var line backupLine
		check(b, json.Unmarshal([]byte(text), &line))
		if line.KeepMs != 0 && line.KeepMs <= time.Hour.Milliseconds() {
			continue
		}
		// An export has each name once, in order.
		copies, names := map[string]identity{}, []string{}
		for _, game := range games {
			name := string(original.rename([]byte(line.Name), game))
			copies[name], names = game, append(names, name)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			check(b, json.NewEncoder(out).Encode(line.renamed(original, copies[name])))
		}
	}
	must(fmt.Fprintf(buffer, "{\"sha256\":\"%x\"}\n", sum.Sum(nil)))(b)
	check(b, buffer.Flush())
	return file.Name()
}
