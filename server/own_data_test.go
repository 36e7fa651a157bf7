package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const exportPath = "/api/me/export"

func TestAnExportHasEveryGameButNoSealedDealAndNoSecret(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		n := s.start()
		ann, uploaded := n.guest("Ann"), wonGame(t, "lower-48")
		recovery := call[protocol.Recovery](ann, http.MethodPost, "/api/me/recovery", nil)
		call[protocol.Group](ann, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Club"})
		call[protocol.Uploaded](ann, http.MethodPost, "/api/me/games", uploadOf(uploaded))
		s.enterDaily(ann, n.plantDaily(t, "2028-02-28"), 4)

		data := call[protocol.Export](ann, http.MethodGet, exportPath, nil)
		if data.Player.Name != "Ann" || data.Player.Account.RecoveryMadeAt == 0 || len(data.Groups) != 1 || len(data.Games) != 2 || data.Days[0].Entries[0].Home != 4 {
			t.Fatalf("the export is %+v", data)
		}
		if sealed := data.Games[0]; sealed.SealedUntil == 0 || sealed.Seed != "" || sealed.Record != "" || sealed.Times != nil || sealed.Result.Home != 4 {
			t.Errorf("the sealed game is %+v", sealed)
		}
		if solo := data.Games[1]; solo.Record != uploaded.String() || len(solo.Times) != len(uploaded.Moves) {
			t.Errorf("the solo game is %+v", solo)
		}
		for _, secret := range []string{ann.Guest.Token, recovery.Code, "PLANTEDSALT"} {
			if bytes.Contains(call[[]byte](ann, http.MethodGet, exportPath, nil), []byte(secret)) {
				t.Errorf("the export has %s", secret)
			}
		}

		s.advance(24 * time.Hour)
		opened := call[protocol.Export](ann, http.MethodGet, exportPath, nil).Games[0]
		if record := must(engine.ParseRecord([]byte(opened.Record)))(t); record.Seed != wonGame(t, "forty-and-eight").Seed || opened.SealedUntil != 0 {
			t.Errorf("once its day has closed, the game is %+v", opened)
		}
	})
}

// lateFailure fails the last thing that an export reads.
type lateFailure struct {
	store.Store
	failing *atomic.Bool
}

func (l lateFailure) Entries(ctx context.Context, index, after string, count int) ([]string, error) {
	if l.failing.Load() && strings.HasPrefix(index, "mentions/") {
		return nil, errors.New("the store is away")
	}
	return l.Store.Entries(ctx, index, after, count)
}

func TestAnExportThatFailsNeverPassesForAWholeOne(t *testing.T) {
	t.Parallel()
	var failing atomic.Bool
	s := embedded(t)
	open := s.open
	s.open = func() store.Store { return lateFailure{open(), &failing} }
	n := s.start(limit("exports-per-player", 2))
	ann := n.guest("Ann")
	failing.Store(true)
	wantRefusal(t, ann.failing(http.MethodGet, exportPath, nil), protocol.Unavailable)

	for range 30 {
		call[protocol.Uploaded](ann, http.MethodPost, "/api/me/games", uploadOf(wonGame(t, "lower-48")))
	}
	if err := ann.Call(t.Context(), http.MethodGet, exportPath, nil, new([]byte)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a download that had begun ends with %v", err)
	}
	wantRefusal(t, ann.failing(http.MethodGet, exportPath, nil), protocol.RateLimited)
}

func TestWhatIsSaidToBeKeptFollowsTheSettings(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.Retention, c.KeepResults = 48*time.Hour, 72*time.Hour })
	want := protocol.Keeping{GuestSeconds: 400 * 86400, RoomSeconds: 2 * 86400, LogSeconds: 3600, ResultSeconds: 3 * 86400}
	if got := call[protocol.Keeping](n.anyone(), http.MethodGet, "/api/keeping", nil); got != want {
		t.Errorf("the server says %+v, want %+v", got, want)
	}
}

// ownData ends the tour, as it deletes the guest.
func (r tour) ownData(ada visitor) {
	ask[protocol.Keeping](r, r.anyone(), "GET", "/api/keeping", nil)
	r.get(r.anyone(), "/privacy")
	ask[protocol.Summary](r, ada, "GET", "/api/me/summary?kind=race&variant=forty-and-eight&timeZone=Asia/Tokyo", nil)
	ask[protocol.Rivals](r, ada, "GET", "/api/me/rivals", nil)
	r.get(ada, "/api/me/games.csv")
	ask[protocol.Export](r, ada, "GET", exportPath, nil)
	ask[protocol.Deleted](r, ada, "DELETE", "/api/me?player="+ada.Guest.ID, nil)
	wantRefusal(r.t, ada.failing("GET", "/api/me", nil), protocol.Unauthorized)
}
