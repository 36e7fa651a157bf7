package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/advice"
	"fortyrace/server/protocol"
)

// smallRules are won in a blink, even under the race detector.
var smallRules = must(engine.ParseRules("decks=1 columns=13 rows=3 passes=1 build=suit takeback=no"))

func (v visitor) advice(format string, args ...any) protocol.Advice {
	v.t.Helper()
	return call[protocol.Advice](v, http.MethodPost, fmt.Sprintf(format, args...), nil)
}

func wantWin(t *testing.T, room protocol.Room, moves []string) {
	t.Helper()
	record := engine.Record{Variant: engine.VariantOf(room.Rules), Seed: must(engine.ParseSeed(room.Seed))(t)}
	for _, text := range moves {
		record.Moves = append(record.Moves, must(engine.ParseMove(text))(t))
	}
	if game := must(record.Verify())(t); !game.Won() {
		t.Fatalf("%d moves leave %d cards home", len(moves), game.Home())
	}
}

func TestHintsFromAnyServerFollowThePlansOfThePlayerThatDoesNotPeekAndAreCounted(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		ann := nodes[0].guest("Ann")
		room := ann.create(protocol.Choices{Seed: new("1")})
		b := ann.join(room.Code)
		startRace(b)
		game := must(engine.NewGame(room.Rules, engine.Deal(room.Rules, 1)))(t)
		for b.seq < 20 {
			plan := solver.Plan(t.Context(), game.Position(), game.Seen(), solver.Hard)
			reasons := advice.Reasons(game.Position(), plan)
			for i, move := range plan {
				hint := ann.at(nodes[b.seq%len(nodes)]).advice("/api/rooms/%s/hint", room.Code)
				if !slices.Equal(hint.Reasons, reasons[i:i+1]) {
					t.Errorf("the reason for %s is %q, want %q", move, hint.Reasons, reasons[i])
				}
				if !hint.Found || len(hint.Moves) != 1 || hint.Moves[0] != move.String() || hint.Seq != b.seq || game.Play(move) != nil {
					t.Fatalf("after message %d the hint is %+v, want %s", b.seq, hint, move)
				}
				b.play(hint.Moves[0])
			}
		}
		if hints := b.giveUp().Standings[0].Hints; hints != b.seq {
			t.Errorf("%d hints were counted of %d", hints, b.seq)
		}
	})
}

func TestTheSolverIsClosedToARaceThatItCouldSpoil(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann := n.guest("Ann")
	room := ann.create(protocol.Choices{Rules: new(smallRules(t)), Seed: new("1"), Preset: new(protocol.Strict)})
	b, path := ann.join(room.Code), "/api/rooms/"+room.Code
	wantClosed := func() {
		t.Helper()
		wantRefusal(t, ann.failing(http.MethodPost, path+"/hint", nil), protocol.Forbidden)
		wantRefusal(t, ann.failing(http.MethodPost, path+"/outlook", nil), protocol.Forbidden)
		wantRefusal(t, ann.failing(http.MethodPost, path+"/races/1/solution", nil), protocol.WrongPhase)
		wantRefusal(t, ann.failing(http.MethodPost, path+"/races/1/reviews/"+ann.Guest.ID, nil), protocol.WrongPhase)
	}
	startRace(b)
	wantClosed()
	wantWin(t, b.giveUp(), n.anyone().advice("%s/races/1/solution", path).Moves)
	b.send(protocol.Rematch{SameDeal: true})
	b.phase(protocol.Racing)
	wantClosed()

	friendly := ann.create(protocol.Choices{})
	startRace(ann.join(friendly.Code))
	wantRefusal(t, ann.failing(http.MethodPost, "/api/rooms/"+friendly.Code+"/outlook", nil), protocol.Forbidden)
	wantRefusal(t, n.guest("Ben").failing(http.MethodPost, "/api/rooms/"+friendly.Code+"/hint", nil), protocol.Forbidden)
}

func TestASoloGameHasAnOutlookAndAReviewWithinTheLimit(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start(limit("searches-per-player", 2)).guest("Ann")
	room := ann.create(protocol.Choices{Rules: new(smallRules(t)), Seed: new("1"), Seats: new(1)})
	b, path := ann.join(room.Code), "/api/rooms/"+room.Code
	startRace(b)
	const played = "draw draw undo"
	b.play(played)
	if outlook := ann.advice("%s/outlook", path); !outlook.Found || len(outlook.Moves) != 0 || outlook.Seq != 1 {
		t.Errorf("the outlook is %+v", outlook)
	}
	b.giveUp()
	review := ann.advice("%s/races/1/reviews/%s", path, ann.Guest.ID)
	if wantWin(t, room, append(strings.Fields(played), review.Moves...)); review.After != 3 {
		t.Errorf("the review is %+v", review)
	}
	wantRefusal(t, ann.failing(http.MethodPost, path+"/races/1/solution", nil), protocol.RateLimited)
}

// wonByABot returns the first seed on which any of the bots wins.
func wonByABot(t *testing.T, rules engine.Rules) (seed engine.Seed) {
	for won := false; !won; {
		seed++
		_, won = solver.Grade(t.Context(), must(engine.NewPosition(rules, engine.Deal(rules, seed)))(t), nil)
	}
	return seed
}

func TestBotsPlayValidGamesAndGoOnAfterARestart(t *testing.T) {
	seed := wonByABot(t, smallRules(t))
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{Rules: new(smallRules(t)), Seed: new(seed.String()), LimitSeconds: new(0)}).Code
		b := ann.join(code)
		b.send(protocol.AddBot{Strength: protocol.Easy}, protocol.AddBot{Strength: protocol.Medium}, protocol.AddBot{Strength: protocol.Hard})
		startRace(b)
		runUntil := func(what string, step time.Duration, holds func(protocol.Player) bool) {
			eventually(t, "every bot "+what, func() bool {
				s.advance(step)
				bots := ann.room(code).Players[1:]
				return holds(bots[0]) && holds(bots[1]) && holds(bots[2])
			})
		}
		runUntil("has a card home", 2*time.Second, func(p protocol.Player) bool { return p.Home > 0 })
		if !slices.ContainsFunc(ann.room(code).Players[1:], func(p protocol.Player) bool { return p.Outcome == "" }) {
			t.Fatal("the bots are done before the restart")
		}
		n.stop()

		ann = ann.at(s.start())
		runUntil("is done", time.Minute, func(p protocol.Player) bool { return p.Outcome != "" })
		standings := ann.join(code).giveUp().Standings
		for _, result := range standings[:3] {
			game := must(must(ann.Record(t.Context(), code, 1, result.Player))(t).Verify())(t)
			if result.Bot == "" || game.Home() != result.Home || result.ElapsedMs < int64(result.Home)*750 {
				t.Errorf("%+v has a record with %d home", result, game.Home())
			}
		}
		if standings[0].Outcome != protocol.Cleared {
			t.Errorf("no bot cleared an easy deal: %+v", standings)
		}
	})
}
