package server

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/protocol"
)

func (v visitor) summary(query string) protocol.Summary {
	v.t.Helper()
	return call[protocol.Summary](v, http.MethodGet, "/api/me/summary"+query, nil)
}

func (v visitor) rivals() (scores string) {
	v.t.Helper()
	for _, r := range call[protocol.Rivals](v, http.MethodGet, "/api/me/rivals", nil).Rivals {
		scores += fmt.Sprintf("%s %d-%d;", r.Label, r.Won, r.Lost)
	}
	return scores
}

// gamesCSV returns the rows below the header.
func (v visitor) gamesCSV() [][]string {
	v.t.Helper()
	file := call[[]byte](v, http.MethodGet, "/api/me/games.csv", nil)
	return must(csv.NewReader(strings.NewReader(string(file))).ReadAll())(v.t)[1:]
}

func TestTheSummaryTheListAndTheCSVAgreeAndTheStatisticsKeepTheirMeaning(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann, ben := n.guest("Ann"), n.guest("Ben")
		if rows, rivals := ben.gamesCSV(), ben.rivals(); len(rows) != 0 || rivals != "" || ben.summary("").Total.Played != 0 {
			t.Errorf("a newcomer has the games %q and the rivals %q", rows, rivals)
		}
		helped := uploadOf(wonGame(t, "forty-and-eight"))
		helped.Hints, helped.EndedAt = 2, time.Date(2025, 1, 31, 20, 0, 0, 0, time.UTC).UnixMilli()
		code := ben.upload(helped)
		n.leaveSaved(racePair(t, ann, ben))

		if total := ben.summary("").Total; total.Played != 2 || total.Won != 2 || total.Streak != 1 || total.Times != nil {
			t.Errorf("a race won and a clear with hints come to %+v", total)
		}
		if released := ben.figures(); released.Played != 2 || released.Won != 1 || released.BestMs != helped.ElapsedMs {
			t.Errorf("the statistics are %+v", released)
		}
		for zone, want := range map[string]string{"": "2025-01", "Asia/Tokyo": "2025-02"} {
			if months := ben.summary("?kind=solo&timeZone=" + zone).Months; len(months) != 1 || months[0].Month != want {
				t.Errorf("the months in %q are %+v", zone, months)
			}
		}
		if games := ben.games("?kind=solo&variant=forty-and-eight").Games; len(games) != 1 || games[0].Hints != 2 {
			t.Errorf("the solo games are %+v", games)
		}
		want := "2025-01-31 20:00:00,forty-and-eight,solo,1,1,1,104,200000,1,1,2,0," + n.Local + "/r/" + code + "/races/1"
		if rows := ben.gamesCSV(); len(rows) != 2 || strings.Join(rows[0][2:7], ",") != "race,1,1,0,5" || strings.Join(rows[1], ",") != want {
			t.Errorf("the CSV has %q", rows)
		}

		call[protocol.Guest](ann, http.MethodPatch, "/api/me", protocol.Naming{Name: "Annie"})
		if his, hers := ben.rivals(), ann.rivals(); his != "Annie 1-0;" || hers != "Ben 0-1;" {
			t.Errorf("Ben's scores are %q, and Ann's %q", his, hers)
		}
		must(0, n.store.Delete(t.Context(), "player/"+ann.Guest.ID))(t)
		if scores := ben.rivals(); scores != "" {
			t.Errorf("once Ann has expired, Ben's scores are %q", scores)
		}
	})
}

func TestASealedGameIsCountedAndListedWithoutItsSeedOrRecord(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-03-01 12:00:00")
	n := s.start()
	line, ann := n.plantDaily(t, "2028-03-01"), n.guest("Ann")
	s.enterDaily(ann, line, 104)
	eventually(t, "the daily is counted", func() bool { return ann.summary("?kind=daily").Total.Times != nil })

	best, seed := ann.summary("").Total.Times, wonGame(t, "forty-and-eight").Seed.String()
	for _, path := range []string{"/api/me/summary", "/api/me/games?kind=daily", "/api/me/games.csv", racePath(best.Code, best.Race)} {
		body := string(call[[]byte](ann, http.MethodGet, path, nil))
		words := strings.FieldsFunc(body, func(r rune) bool { return strings.ContainsRune("\",\n", r) })
		if !strings.Contains(body, best.Code) || slices.Contains(words, "seed") || slices.Contains(words, seed) || strings.Contains(body, "draw ") {
			t.Errorf("%s gives %s", path, body)
		}
	}
	for _, part := range []string{"/replay", "/records/" + ann.Guest.ID} {
		wantRefusal(t, ann.failing(http.MethodGet, racePath(best.Code, best.Race)+part, nil), protocol.Sealed)
	}
}

func TestABadFilterOrTimeZoneIsNamed(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	for query, cause := range map[string]string{
		"summary?variant=chess": "variant", "summary?kind=Solo": "kind", "games?kind=all": "kind", "games?kind=solo&before=x": "before",
		"summary?timeZone=Mars/Olympus": "timeZone", "summary?timeZone=Local": "timeZone", "summary?timeZone=Europe": "timeZone",
	} {
		err := ann.failing(http.MethodGet, "/api/me/"+query, nil)
		if wantRefusal(t, err, protocol.BadRequest); !strings.Contains(err.Error(), cause+" must be") {
			t.Errorf("%s is refused with %q", query, err)
		}
	}
}

func TestALongHistoryIsReadToItsEndAndChargedToItsOwnerAlone(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(limit("history-per-player", 3))
	ann, ben := n.guest("Ann"), n.guest("Ben")
	scores := make([]archive.Score, 4500)
	for i := range scores {
		scores[i] = archive.Score{Code: "ABCDEF", Race: i, Home: 7}
	}
	must(0, archive.Archive{Store: n.store}.Count(t.Context(), ann.Guest.ID, "lower-48", scores...))(t)

	if rows := ann.gamesCSV(); len(rows) != len(scores) || strings.Join(rows[0], ",") != ",lower-48,,1,0,0,7,,,,,0," {
		t.Errorf("the CSV has %d rows, from %q", len(rows), rows[0])
	}
	for _, route := range []string{"summary", "rivals", "games?kind=solo", "games.csv"} {
		wantRefusal(t, ann.failing(http.MethodGet, "/api/me/"+route, nil), protocol.RateLimited)
	}
	ann.games("")
	ann.figures()
	ben.gamesCSV()
	ben.summary("")
}
