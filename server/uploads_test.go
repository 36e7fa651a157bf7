package server

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func uploadOf(record engine.Record) protocol.Upload {
	var id [16]byte
	rand.Read(id[:])
	return protocol.Upload{
		ID:     fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]),
		Record: record.String(), ElapsedMs: 200_000, EndedAt: time.Now().Add(-time.Hour).UnixMilli(),
	}
}

func (v visitor) upload(u protocol.Upload) string {
	v.t.Helper()
	return must(v.Upload(v.t.Context(), u))(v.t)
}

func TestAnUploadIsAnOrdinarySoloResultOnceThoughTwoServersGetItAtOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes, won := s.startSome(2), wonGame(t, "forty-and-eight")
		ann, u := nodes[0].guest("Ann"), uploadOf(won)
		codes, errs := make([]string, 6), make([]error, 6)
		var sending sync.WaitGroup
		for i := range codes {
			sending.Go(func() { codes[i], errs[i] = ann.at(nodes[i%len(nodes)]).Upload(t.Context(), u) })
		}
		sending.Wait()
		code := codes[0]
		if len(slices.Compact(codes)) != 1 || code == "" {
			t.Fatalf("the codes are %q: %v", codes, errs)
		}

		games := ann.games("").Games
		if len(games) != 1 || games[0].Code != code || games[0].Kind != protocol.SoloGame || games[0].Home != 104 ||
			games[0].ElapsedMs != u.ElapsedMs || games[0].EndedAt != u.EndedAt {
			t.Errorf("the games are %+v", games)
		}
		if figures := ann.figures(); figures.Played != 1 || figures.Won != 1 || figures.BestMs != u.ElapsedMs {
			t.Errorf("the statistics are %+v", figures)
		}
		anyone := nodes[0].anyone()
		if row := anyone.race(code, 1).Standings[0]; row.Name != "Ann" || row.Outcome != protocol.Cleared {
			t.Errorf("the standing is %+v", row)
		}
		if record := must(anyone.Record(t.Context(), code, 1, ann.Guest.ID))(t); record.String() != u.Record {
			t.Errorf("the record is %s", record)
		}
		turns := call[protocol.Replay](anyone, http.MethodGet, racePath(code, 1)+"/replay", nil).Games[0].Turns
		if last := turns[len(turns)-1]; last.Ms != u.ElapsedMs || last.Home != 104 {
			t.Errorf("the replay ends with %+v", last)
		}
	})
}

func TestTheLongestGameFitsInAnUploadAndALongerOneIsToldSo(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	record := engine.Record{Variant: engine.Variants()[0], Seed: 1, Moves: slices.Repeat([]engine.Move{engine.Draw, engine.Restart}, 10_000)}
	u := uploadOf(record)
	u.Record, u.ElapsedMs = strings.ReplaceAll(u.Record, "w ", "w\r\n"), 30_000_000_000
	for i := range record.Moves {
		u.Times = append(u.Times, 20_000_000_000+int64(i))
	}
	if row := ann.race(ann.upload(u), 1).Standings[0]; row.Moves != 20_000 {
		t.Errorf("the standing is %+v", row)
	}
	record.Moves = append(record.Moves, engine.Draw)
	wantRefusal(t, ann.Call(t.Context(), http.MethodPost, "/api/me/games", uploadOf(record), nil), protocol.TooLarge)
	u.Record += strings.Repeat(" ", 300_000)
	wantRefusal(t, ann.Call(t.Context(), http.MethodPost, "/api/me/games", u, nil), protocol.TooLarge)
}

func TestUploadsAreLimitedForEachPlayerAndLongGamesCountForMore(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(limit("uploads-per-player", 3))
	ann := n.guest("Ann")
	record := engine.Record{Variant: engine.Variants()[0], Seed: 1, Moves: slices.Repeat([]engine.Move{engine.Draw, engine.Undo}, 1000)}
	ann.upload(uploadOf(record))
	wantRefusal(t, ann.Call(t.Context(), http.MethodPost, "/api/me/games", uploadOf(record), nil), protocol.RateLimited)
	n.guest("Ben").upload(uploadOf(record))
}

func TestARepeatedUploadChangesNothingAfterItsResultHasExpired(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	ann := s.start(func(c *Config) { c.KeepResults = 48 * time.Hour }).guest("Ann")
	u := uploadOf(wonGame(t, "lower-48"))
	u.EndedAt = s.now().AddDate(0, 0, -7).UnixMilli()
	code := ann.upload(u)
	s.advance(47 * time.Hour)
	ann.race(code, 1) // A game that waited a week still gets its time.
	s.advance(2 * time.Hour)
	if again, games := ann.upload(u), ann.games("").Games; again != code || len(games) != 1 || !games[0].Expired {
		t.Errorf("%s became %s, and the games are %+v", code, again, games)
	}
}
