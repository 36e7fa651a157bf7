package server

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// seed83 is the deal of the won game of Forty and Eight. Its second column has three aces on top.
var seed83 = protocol.Choices{Seed: new("83")}

func TestTwoRaceAndAThirdWatches(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n, won := s.start(), wonGame(t, "forty-and-eight")
		ann, ben := n.guest("Zoë O'Neil 🎉"), n.guest("Ben")
		code := ann.create(seed83).Code
		a, b, fan := ann.join(code), ben.join(strings.ToLower(code)), n.anyone().watch(code)
		startRace(a, b)

		fan.send(protocol.Watch{Player: ben.Guest.ID})
		if board := await[protocol.Watched](fan); board.Board.Stock != 64 {
			t.Fatalf("the first watched board is %+v", board)
		}
		b.play("t2-f t2-f")
		await(a, func(p protocol.Progress) bool {
			return slices.Contains(p.Players, protocol.Count{ID: ben.Guest.ID, Home: 2, Best: 2, Place: 1}) &&
				slices.Contains(p.Players, protocol.Count{ID: ann.Guest.ID, Place: 2})
		})
		await(fan, func(w protocol.Watched) bool { return len(w.Board.Tableau[1]) == 3 })
		_, err := ann.Record(t.Context(), code, 1, ben.Guest.ID)
		wantRefusal(t, err, protocol.WrongPhase)

		b.play("undo")
		a.playAll(won.Moves)
		b.send(protocol.Resign{})
		standings := a.phase(protocol.Finished).Standings
		for _, other := range []protocol.Room{b.phase(protocol.Finished), fan.phase(protocol.Finished), n.anyone().room(code)} {
			if !reflect.DeepEqual(other.Standings, standings) {
				t.Errorf("standings differ: %+v and %+v", other.Standings, standings)
			}
		}
		first, second := standings[0], standings[1]
		if first.Name != "Zoë O'Neil 🎉" || first.Home != 104 || first.Outcome != protocol.Cleared ||
			second.Place != 2 || second.Home != 2 || second.Outcome != protocol.Resigned {
			t.Errorf("the standings are %+v", standings)
		}
		if record := must(ben.Record(t.Context(), code, 1, ann.Guest.ID))(t); !reflect.DeepEqual(record, won) {
			t.Errorf("the winner's record is\n%s", record)
		}
	})
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		ann := s.start().guest("Ann")
		code := ann.create(seed83).Code
		a := ann.join(code)
		a.rejected(1, "draw", protocol.NotRacing)
		startRace(a)
		drawn := a.play("t2-f draw draw").Drawn
		before := a.rejected(2, "t1-f", protocol.IllegalMove).Board

		for _, refused := range []struct {
			seq   int
			moves string
			code  protocol.Code
		}{
			{2, "t2-f draw t1-f draw", protocol.IllegalMove},
			{2, "t2-f sideways", protocol.IllegalMove},
			{2, "t17-f", protocol.IllegalMove},
			{2, "", protocol.IllegalMove},
			{3, "draw", protocol.OutOfOrder},
			{0, "draw", protocol.OutOfOrder},
			{1, "draw", protocol.OutOfOrder},
			{2, strings.Repeat("draw undo ", 129), protocol.TooLarge},
		} {
			if board := a.rejected(refused.seq, refused.moves, refused.code).Board; !reflect.DeepEqual(board, before) {
				t.Errorf("after %+v the board is %+v", refused, board)
			}
		}
		a.send(protocol.Move{Seq: 2, Race: 2, Moves: []string{"draw"}})
		if reject := await[protocol.Reject](a); reject.Code != protocol.NotRacing {
			t.Errorf("a move for another race got %+v", reject)
		}

		repeat := protocol.Move{Seq: 1, Moves: []string{"t2-f", "draw", "draw"}}
		a.send(repeat)
		if ack := await[protocol.Ack](a); ack.Seq != 1 || len(drawn) != 2 || !slices.Equal(ack.Drawn, drawn) {
			t.Errorf("a repeated message got %+v, and at first drew %v", ack, drawn)
		}
		again := ann.join(code)
		if w := again.Welcome; *w.Seq != 1 || !reflect.DeepEqual(w.Board, before) || len(w.History) != 1 {
			t.Errorf("the room now has %+v", w)
		}
		again.send(protocol.Resign{})
		again.phase(protocol.Finished)
		again.send(repeat)
		if ack := await[protocol.Ack](again); !slices.Equal(ack.Drawn, drawn) {
			t.Errorf("a message repeated after the finish got %+v", ack)
		}
		again.rejected(2, "draw", protocol.NotRacing)
	})
}

func TestMessagesSentAheadAreAnsweredInOrder(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		ann := s.start().guest("Ann")
		a := ann.join(ann.create(seed83).Code)
		startRace(a)
		const sent, bad = 600, 500
		for seq := 1; seq <= sent; seq++ {
			move := []string{"undo", "draw"}[seq%2]
			if seq == bad {
				move = "t1-f"
			}
			a.send(protocol.Move{Seq: seq, Moves: []string{move}})
		}
		for seq := 1; seq < bad; seq++ {
			if ack := await[protocol.Ack](a); ack.Seq != seq || len(ack.Drawn) != seq%2 {
				t.Fatalf("reply %d is %+v", seq, ack)
			}
		}
		for seq := bad; seq <= sent; seq++ {
			if reject := await[protocol.Reject](a); reject.Seq != seq || reject.Next != bad {
				t.Fatalf("reply %d is %+v", seq, reject)
			}
		}
	})
}

func TestARestartedServerResumesTheSeatWithTheClockRunOn(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(seed83).Code
		a := ann.join(code)
		startRace(a)
		drawn := a.play("draw").Drawn
		n.stop()
		a.closedWith(protocol.CloseComeBack)

		s.advance(5 * time.Minute)
		back := ann.at(s.start()).join(code)
		w := back.Welcome
		if want := []protocol.Turn{{Moves: []string{"draw"}, Drawn: drawn}}; !reflect.DeepEqual(w.History, want) || w.Board.Stock != 63 || w.Dealt.Stock != 64 {
			t.Fatalf("the welcome is %+v", w)
		}
		back.play("t2-f")
		back.send(protocol.Resign{})
		if elapsed := back.phase(protocol.Finished).Standings[0].ElapsedMs; elapsed < 5*60_000 {
			t.Errorf("the clock shows %d ms after five minutes away", elapsed)
		}
	})
}

func TestARaceEndsOnTimeWithNobodyThere(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(seed83).Code
		a := ann.join(code)
		startRace(a)
		a.play("t2-f")
		n.stop()

		// Only the due index knows of the room now: her statistics don't load it.
		s.advance(21 * time.Minute)
		ann = ann.at(s.start())
		eventually(t, "the result is posted", func() bool {
			return len(call[protocol.Statistics](ann, http.MethodGet, "/api/me/statistics", nil).Variants) == 1
		})
		if room := ann.room(code); room.Standings[0].Outcome != protocol.Timeout || room.EndsAt-room.DealAt != 20*60_000 {
			t.Errorf("the room is %+v", room)
		}
	})
}

func TestTheCountdownEndsByItself(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	a := ann.join(ann.create(protocol.Choices{CountdownSeconds: new(1)}).Code)
	a.send(protocol.Start{})
	if room := a.phase(protocol.Countdown); room.Proven == nil || room.Commitment == "" {
		t.Errorf("the countdown shows %+v", room)
	}
	await[protocol.Deal](a)
}

func TestASecretSeedIsCommittedToAndRevealedOnlyAtTheFinish(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		a, fan := ann.join(code), n.anyone().watch(code)
		fan.send(protocol.Watch{All: true})
		startRace(a)
		ack := a.play("draw")
		heard := []protocol.Message{a.Welcome, protocol.RoomChanged{Room: a.room}, ack, a.rejected(2, "draw undo", protocol.IllegalMove),
			await[protocol.Watched](fan), protocol.RoomChanged{Room: fan.room}, n.anyone().watch(code).Welcome}
		var seen []byte
		for _, message := range heard {
			seen = append(seen, protocol.Encode(message)...)
		}
		for _, path := range []string{"/api/rooms/" + code, "/api/rooms/" + code + "/races/1", "/r/" + code} {
			seen = append(seen, call[[]byte](ann, http.MethodGet, path, nil)...)
		}
		for _, route := range []string{"replay", "results.csv", "records/" + ann.Guest.ID} {
			wantRefusal(t, ann.Call(t.Context(), http.MethodGet, "/api/rooms/"+code+"/races/1/"+route, nil, nil), protocol.WrongPhase)
		}
		commitment := a.room.Commitment

		a.send(protocol.Resign{})
		room := a.phase(protocol.Finished)
		if sum := sha256.Sum256([]byte(room.Seed + ":" + room.Salt)); hex.EncodeToString(sum[:]) != commitment {
			t.Errorf("seed %q and salt %q don't give the commitment %q", room.Seed, room.Salt, commitment)
		}
		if strings.Contains(string(seen), room.Seed) || strings.Contains(string(seen), room.Salt) {
			t.Errorf("the seed or salt was out before the finish, in %s", seen)
		}
		if first := engine.Deal(room.Rules, must(engine.ParseSeed(room.Seed))(t)).Stock[0]; ack.Drawn[0] != first {
			t.Errorf("drew %v, but the revealed seed's first card is %v", ack.Drawn, first)
		}
	})
}

func TestALateArrivalJoinsAFriendlyRaceAndWatchesAStrictOne(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann, ben := n.guest("Ann"), n.guest("Ben")
		arrive := func(preset protocol.Preset) *tab {
			code := ann.create(protocol.Choices{Seed: new("83"), Preset: &preset}).Code
			startRace(ann.join(code))
			s.advance(time.Minute)
			return ben.join(code)
		}

		friendly := arrive(protocol.Friendly)
		friendly.play("t2-f")
		friendly.send(protocol.Resign{})
		if room := friendly.until(func(r protocol.Room) bool { return in(r, ben).Outcome != "" }); in(room, ben).ElapsedMs < 60_000 {
			t.Errorf("a late arrival has a clock of his own: %+v", room)
		}

		strict := arrive(protocol.Strict)
		if w := strict.Welcome; w.Board != nil || len(w.Room.Players) != 1 || !in(w.Room, ben).Waiting {
			t.Errorf("a late arrival to a strict race got %+v", w)
		}
		strict.rejected(1, "draw", protocol.NotRacing)
		strict.send(protocol.Watch{Player: ann.Guest.ID})
		await[protocol.Watched](strict)
	})
}

func TestTheNewestConnectionTakesTheSeat(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		ann := s.start().guest("Ann")
		code := ann.create(seed83).Code
		old := ann.join(code)
		startRace(old)
		old.play("draw")
		newer := ann.join(code)
		old.closedWith(protocol.CloseReplaced)
		newer.play("undo")
		if room := ann.room(code); len(room.Players) != 1 || !room.Players[0].Online {
			t.Errorf("the room is %+v", room)
		}
	})
}
