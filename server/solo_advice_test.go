package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func (v visitor) askAbout(question string, record engine.Record) protocol.Advice {
	v.t.Helper()
	return call[protocol.Advice](v, http.MethodPost, "/api/solo/"+question, protocol.Question{Record: record.String()})
}

func TestARecordGetsThePlanOfThePlayerThatDoesNotPeekWithoutAToken(t *testing.T) {
	t.Parallel()
	anyone := embedded(t).start().anyone()
	record := engine.Record{Variant: engine.Variants()[0], Seed: 1, Moves: []engine.Move{engine.Draw, engine.Draw, engine.Restart}}
	for range 4 {
		game := must(record.Verify())(t)
		plan := solver.Plan(t.Context(), game.Position(), game.Seen(), solver.Hard)
		hint := anyone.askAbout("hint", record)
		if !hint.Found || !slices.Equal(hint.Moves, result.Texts(plan)) || !slices.Equal(hint.Reasons, advice.Reasons(game.Position(), plan)) {
			t.Fatalf("after %d moves the hint is %+v, want %v", len(record.Moves), hint, plan)
		}
		record.Moves = append(record.Moves, plan...)
	}
}

func TestARecordHasAnOutlookAndASolutionWithinTheLimit(t *testing.T) {
	t.Parallel()
	anyone := embedded(t).start(limit("searches-per-player", 3)).anyone()
	rules := smallRules(t)
	record := engine.Record{Variant: engine.VariantOf(rules), Seed: 1, Moves: []engine.Move{engine.Draw}}
	if outlook := anyone.askAbout("outlook", record); !outlook.Found || len(outlook.Moves) != 0 {
		t.Errorf("the outlook is %+v", outlook)
	}
	wantWin(t, protocol.Room{Rules: rules, Seed: "1"}, anyone.askAbout("solution", record).Moves)

	// With the whole stock buried in the waste, four short columns can't win.
	lost := engine.Record{
		Variant: engine.VariantOf(must(engine.ParseRules("decks=1 columns=4 rows=5 passes=1 build=suit takeback=no"))(t)),
		Seed:    1, Moves: slices.Repeat([]engine.Move{engine.Draw}, 32),
	}
	if outlook := anyone.askAbout("outlook", lost); outlook.Found {
		t.Errorf("the outlook of a lost game is %+v", outlook)
	}
	wantRefusal(t, anyone.failing(http.MethodPost, "/api/solo/outlook", protocol.Question{Record: record.String()}), protocol.RateLimited)
}

func TestAQuestionFitsTheLongestGameAndABadOneSaysWhy(t *testing.T) {
	t.Parallel()
	anyone := embedded(t).start().anyone()
	const head = "variant: forty-and-eight\nseed: 1\nmoves: "
	longest := head + strings.Repeat("draw restart ", 10_000)
	if hint := call[protocol.Advice](anyone, http.MethodPost, "/api/solo/hint", protocol.Question{Record: longest}); !hint.Found {
		t.Errorf("the longest game has no hint: %+v", hint)
	}
	for record, want := range map[string]protocol.Error{
		longest + "draw":                     {Code: protocol.TooLarge, Message: "at most 20000 moves"},
		head + "draw redeal":                 {Code: protocol.BadRequest, Message: "Move 2 (redeal)"},
		"variant: forty-and-eight\nmoves:\n": {Code: protocol.BadRequest, Message: "no seed"},
		"":                                   {Code: protocol.BadRequest, Message: "empty"},
	} {
		err := anyone.failing(http.MethodPost, "/api/solo/hint", protocol.Question{Record: record})
		if wantRefusal(t, err, want.Code); !strings.Contains(err.Error(), want.Message) {
			t.Errorf("%.60q got %q, want %q", record, err, want.Message)
		}
	}
}
