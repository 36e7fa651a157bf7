package server

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// openingOf returns the moves of a record up to so many cards home, and the game after them.
func openingOf(t *testing.T, record engine.Record, home int) ([]engine.Move, engine.Game) {
	t.Helper()
	game := must(engine.NewGame(record.Variant.Rules, engine.Deal(record.Variant.Rules, record.Seed)))(t)
	for i, move := range record.Moves {
		if err := game.Play(move); err != nil {
			t.Fatal(err)
		} else if game.Home() == home {
			return record.Moves[:i+1], game
		}
	}
	t.Fatalf("the record never has %d cards home", home)
	return nil, game
}

func TestAHandicapOnAChosenSeedIsDealtHeldAndRecorded(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		ann, ben := nodes[0].guest("Ann"), nodes[len(nodes)-1].guest("Ben")
		room := ann.create(protocol.Choices{Seed: new(easySeed.String()), Preset: new(protocol.Strict)})
		a, b, spectator := ann.join(room.Code), ben.join(room.Code), nodes[0].anyone().watch(room.WatchCode)
		a.send(protocol.Handicap{Player: ben.Guest.ID, StartHome: new(52)})
		b.until(func(room protocol.Room) bool { return in(room, ben).StartHome == 52 })
		a.send(protocol.Start{})
		level, ahead := await[protocol.Deal](a), await[protocol.Deal](b)

		spectator.send(protocol.Watch{Player: ben.Guest.ID})
		if w := await[protocol.Watched](spectator); !w.Held || !reflect.DeepEqual(w.Board, level.Board) || level.HeadStart != nil {
			t.Errorf("a spectator sees %+v", w)
		}
		b.rejected(1, "undo", protocol.UndoNotAllowed)
		b.play("draw")
		if again := ben.join(room.Code); !reflect.DeepEqual(*again.Welcome.Dealt, ahead.Board) || !reflect.DeepEqual(again.Welcome.HeadStart, ahead.HeadStart) {
			t.Errorf("the welcome back is %+v", again.Welcome)
		} else {
			again.send(protocol.Resign{})
		}
		a.send(protocol.Resign{})
		if first := a.phase(protocol.Finished).Standings[0]; first.StartHome != 52 || first.Home != 52 || first.Moves != 1 {
			t.Errorf("the first standing is %+v", first)
		}

		path := fmt.Sprintf("/api/rooms/%s/races/1", room.WatchCode)
		record := must(engine.ParseRecord(call[[]byte](ann, http.MethodGet, path+"/records/"+ben.Guest.ID, nil)))(t)
		given, game := openingOf(t, record, 52)
		if !reflect.DeepEqual(game.Board(), ahead.Board) || len(record.Moves) != len(given)+1 || len(ahead.HeadStart.Seen) != game.Seen() {
			t.Errorf("the deal was %+v, and the record is %s", ahead, record)
		}
		rows := strings.Fields(string(call[[]byte](ann, http.MethodGet, path+"/results.csv", nil)))
		if !strings.HasSuffix(rows[0], ",startHome") || !strings.HasSuffix(rows[1], ",52") || !strings.HasSuffix(rows[2], ",0") {
			t.Errorf("the CSV is %q", rows)
		}
		if review := ann.advice("%s/reviews/%s", path, ben.Guest.ID); !review.Found || review.After < len(given) {
			t.Errorf("the review of a game with %d moves given is %+v", len(given), review)
		}
	})
}

func TestARoomIsToldWhenItsDealHasNoLineAndCanStillRaceLevel(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	hopeless := engine.Rules{Decks: 1, Columns: 6, Rows: 8, Passes: 1, Build: engine.BySuit}
	room := ann.create(protocol.Choices{Rules: &hopeless, Seed: new("1"), StartHome: new(26)})
	a, b := ann.join(room.Code), ben.join(room.Code)
	a.send(protocol.Start{})
	for _, tab := range []*tab{a, b} {
		if told := await[protocol.Error](tab); !strings.Contains(told.Message, "none was found") || !tab.room.NoLine || tab.room.Phase != protocol.Lobby {
			t.Errorf("the room is told %q, and is %+v", told, tab.room)
		}
	}
	a.send(protocol.Configure{Choices: protocol.Choices{StartHome: new(0)}}, protocol.Start{})
	if room := b.phase(protocol.Racing); room.NoLine || in(room, ben).StartHome != 0 {
		t.Errorf("the room is %+v", room)
	}
}

func TestQuickMatchKeepsEndgamesApartFromFullGames(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	match := func(name string, startHome int) protocol.Room {
		return call[protocol.Room](n.guest(name), http.MethodPost, "/api/match", protocol.MatchChoice{StartHome: startHome})
	}
	endgame, full, second := match("Ann", 52), match("Ben", 0), match("Cat", 52)
	if second.Code != endgame.Code || full.Code == endgame.Code || second.Settings.LimitSeconds != 300 || second.Players[1].StartHome != 52 {
		t.Errorf("the rooms are %+v and %+v", full, second)
	}
	err := n.guest("Dan").Call(t.Context(), http.MethodPost, "/api/match", protocol.MatchChoice{StartHome: 104}, nil)
	wantRefusal(t, err, protocol.BadRequest)
}

// The pool of an earlier version has deals without their lines.
func TestADealStoredWithoutItsLineIsProvenAgain(t *testing.T) {
	t.Parallel()
	n, variant := embedded(t).start(), engine.Variants()[0]
	for seeds, salt := range map[string]string{"secret": "salt", "solo": ""} {
		queue := "live/deals/" + strings.ReplaceAll(variant.Rules.String(), " ", ",") + "/" + seeds + "/easy"
		item := fmt.Appendf(nil, `{"seed":"%s","salt":%q,"proven":true,"difficulty":"easy"}`, easySeed, salt)
		if err := n.store.Push(t.Context(), queue, item, 0); err != nil {
			t.Fatal(err)
		}
	}
	ann := n.guest("Ann")
	a := ann.join(ann.create(protocol.Choices{StartHome: new(52)}).Code)
	a.send(protocol.Start{})
	dealt := await[protocol.Deal](a)

	stocked := call[protocol.Seeds](ann, http.MethodPost, "/api/seeds", protocol.SeedOrder{Endgame: true}).Deals[0]
	record := must(engine.ParseRecord(fmt.Appendf(nil, "variant: %s\nseed: %s\nmoves: %s", variant.ID, stocked.Seed, strings.Join(stocked.Opening, " "))))(t)
	if moves, game := openingOf(t, record, 52); !slices.Equal(moves, record.Moves) || !reflect.DeepEqual(game.Board(), dealt.Board) {
		t.Errorf("the room was dealt %+v, and the stock has %s", dealt, record)
	}
}
