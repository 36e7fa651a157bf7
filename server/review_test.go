package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// slippedGame returns a small game that draws through its stock. Its 14th draw buries the one card that can
// move, and leaves no win. So little is then undrawn that even the easy bot wins by moving that card.
func slippedGame(t *testing.T) engine.Record {
	rules := must(engine.ParseRules("decks=1 columns=12 rows=3 passes=1 build=suit takeback=no"))(t)
	return engine.Record{Variant: engine.VariantOf(rules), Seed: 1229, Moves: slices.Repeat([]engine.Move{engine.Draw}, 16)}
}

func (v visitor) slips() []protocol.Slip {
	v.t.Helper()
	return call[protocol.Slips](v, http.MethodGet, "/api/me/slips", nil).Slips
}

func TestASlipIsListedForItsPlayerAloneAndIsMergedWonExportedAndDeleted(t *testing.T) {
	record := slippedGame(t)
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		first, ann, ben := n.guest("First"), n.guest("Ann"), n.guest("Ben")
		code := first.upload(uploadOf(record))
		path := "/api/rooms/" + code + "/races/1/reviews/" + first.Guest.ID
		if ben.advice("%s", path); len(first.slips())+len(ben.slips()) != 0 {
			t.Error("a review by someone else listed a slip")
		}
		first.advice("%s", path)
		review := first.advice("%s", path)
		if m := review.Moment; m == nil || m.Played != "draw" || m.Better != review.Moves[0] || m.Better == "draw" || m.Reason == "" || m.Cause != protocol.CauseSlip {
			t.Fatalf("the review is %+v with %+v", review, m)
		}
		slips := first.slips()
		if len(slips) != 1 || slips[0].Point != (protocol.Point{Code: code, Race: 1, Player: first.Guest.ID, After: review.After}) {
			t.Fatalf("the slips are %+v", slips)
		}

		ann.absorb(first)
		s.until("the slip is Ann's", func() bool { return slices.Equal(ann.slips(), slips) })
		retry := ann.join(call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{PlayFrom: &slips[0].Point}).Code)
		for moves := range slices.Chunk(review.Moves, 64) {
			retry.play(strings.Join(moves, " "))
		}
		slips[0].Won = true
		s.until("the slip is won", func() bool { return slices.Equal(ann.slips(), slips) })
		ann.advice("%s", path)
		s.until("the export has it once", func() bool {
			return slices.Equal(call[protocol.Export](ann, http.MethodGet, exportPath, nil).Slips, slips)
		})
		call[[]byte](ann, http.MethodDelete, "/api/me", nil)
		s.until("the list is gone", func() bool { return len(n.holders("slips/")) == 0 })
	})
}

func TestAnyoneCanPlayFromAPointOfAGameUnrankedAndWinAsItsReviewSays(t *testing.T) {
	t.Parallel()
	n, record := embedded(t).start(), slippedGame(t)
	ann, ben := n.guest("Ann"), n.guest("Ben")
	upload := uploadOf(record)
	upload.Times = slices.Repeat([]int64{1000}, len(record.Moves)) // The point is in the middle of a turn.
	code := ann.upload(upload)
	review := ben.advice("/api/rooms/%s/races/1/reviews/%s", code, ann.Guest.ID)
	at := protocol.Point{Code: code, Race: 1, Player: ann.Guest.ID, After: review.After}

	room := call[protocol.Room](ben, http.MethodPost, "/api/rooms", protocol.NewRoom{PlayFrom: &at})
	if !room.Unranked || room.Phase != protocol.Racing {
		t.Errorf("the room is %+v", room)
	}
	b := ben.join(room.Code)
	for moves := range slices.Chunk(review.Moves, 64) {
		b.play(strings.Join(moves, " "))
	}
	b.phase(protocol.Finished)
	played := result.Texts(must(ben.Record(t.Context(), room.Code, 1, ben.Guest.ID))(t).Moves)
	if wantWin(t, room, played); !slices.Equal(played[:at.After], result.Texts(record.Moves[:at.After])) {
		t.Errorf("the game began with %v", played[:at.After])
	}

	for refusal, bodies := range map[protocol.Code][]protocol.NewRoom{
		protocol.BadRequest: {
			{PlayFrom: &protocol.Point{Code: code, Race: 1, Player: ann.Guest.ID, After: -1}},
			{PlayFrom: &protocol.Point{Code: code, Race: 1, Player: ann.Guest.ID, After: 17}},
			{PlayFrom: &at, RaceBot: true},
			{PlayFrom: &at, CarryOn: &protocol.Run{Code: code, Race: 1}},
		},
		protocol.NotFound:   {{PlayFrom: &protocol.Point{Code: code, Race: 1, Player: ben.Guest.ID}}},
		protocol.WrongPhase: {{PlayFrom: &protocol.Point{Code: room.Code, Race: 1, Player: ben.Guest.ID, After: len(played)}}},
	} {
		for _, body := range bodies {
			wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms", body), refusal)
		}
	}
}
