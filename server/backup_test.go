package server

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// interrupted calls a function before each scan.
type interrupted struct {
	store.Reader
	beforeScan func()
}

func (i interrupted) Scan(ctx context.Context, kind store.Kind, prefix string, visit func(store.Item) error) error {
	i.beforeScan()
	return i.Reader.Scan(ctx, kind, prefix, visit)
}

func TestARaceThatEndsDuringAnExportFromRedisIsWholeAfterTheImport(t *testing.T) {
	t.Parallel()
	s := &site{t: t, open: storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL}), shared: true}
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line := n.plantDaily(t, "2028-02-28")

	// Before each scan one player's attempt ends, and a new player plays one from start to end.
	var players []visitor
	var running []*tab
	for i := range 7 {
		players = append(players, n.guest(fmt.Sprint("Early ", i)))
		running = append(running, s.beginAttempt(players[i]))
		running[i].playUntil(line, 2)
	}
	var file bytes.Buffer
	must(backup.Export(t.Context(), interrupted{n.store, func() {
		code := running[0].giveUp().Code
		late := n.guest(fmt.Sprint("Late ", len(running)))
		if s.enterDaily(late, line, 3); len(running) > 1 {
			players = append(players, late) // The last comes after the races were read.
		}
		running = running[1:]
		eventually(t, "the finish is saved and posted", func() bool {
			_, last := foldToFinish(must(n.store.Read(t.Context(), "race/"+code+"/1"))(t))
			return last.Saved() && n.pendingJobs() == 0
		})
	}}, &file))(t)
	n.stop()

	dir := t.TempDir()
	must(Import(t.Context(), Config{DataDir: dir, Clock: s.now}, bytes.NewReader(file.Bytes()), false))(t)
	restored := &site{t: t}
	restored.open = storetest.BoltIn(t, dir, restored.now)
	restored.setClock("2028-02-28 12:50:00")
	n = restored.start()
	// The last of the early players was still racing when the races were read.
	stillRacing := players[6].at(n)
	if room := stillRacing.attempt(); room.Phase != protocol.Finished {
		stillRacing.join(room.Code).giveUp()
	}
	for _, v := range players {
		v = v.at(n)
		var games []protocol.Game
		eventually(t, v.Guest.Name+" has a game and an entry", func() bool {
			games = call[protocol.Games](v, http.MethodGet, "/api/me/games", nil).Games
			return len(games) > 0 && v.daily("").You != nil
		})
		if entry := v.daily("").You; len(games) != 1 || games[0].Expired || entry.Home != games[0].Home || entry.ElapsedMs != games[0].ElapsedMs {
			t.Errorf("%s has the games %+v, and the entry %+v", v.Guest.Name, games, entry)
		}
	}
	eventually(t, "every race has one result and a saved room", func() bool {
		return len(n.names(store.KindValue, "result/")) >= 3*len(players) && len(n.names(store.KindValue, "room/")) == len(players)
	})
	restored.advance(24 * time.Hour) // The logs are gone, and the day has closed.
	for _, v := range players {
		game := call[protocol.Games](v.at(n), http.MethodGet, "/api/me/games", nil).Games[0]
		if record := must(v.at(n).Record(t.Context(), game.Code, 1, v.Guest.ID))(t); len(record.Moves) == 0 {
			t.Errorf("the game of %s has no moves", v.Guest.Name)
		}
	}
}
