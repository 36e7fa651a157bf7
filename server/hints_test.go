package server

import (
	"net/http"
	"sync"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func TestALimitedHintIsChargedOnceHoweverAndWhereverItIsAskedFor(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		ann := nodes[0].guest("Ann")
		code := ann.create(protocol.Choices{Seed: new("83"), HintsEach: new(1)}).Code
		b, path := ann.join(code), "/api/rooms/"+code+"/hint"
		startRace(b)
		var tabs sync.WaitGroup
		for i := range 4 {
			tabs.Go(func() {
				if err := ann.at(nodes[i%len(nodes)]).failing(http.MethodPost, path, nil); err != nil {
					t.Error(err)
				}
			})
		}
		tabs.Wait()
		b.play("draw")
		wantRefusal(t, ann.failing(http.MethodPost, path, nil), protocol.Forbidden)
		b.play("undo")
		for _, n := range nodes {
			n.stop()
		}

		ann = ann.at(s.start())
		if hint := ann.advice("%s", path); !hint.Found {
			t.Errorf("after a restart the same position's hint is %+v", hint)
		}
		if hints := ann.join(code).giveUp().Standings[0].Hints; hints != 1 {
			t.Errorf("%d hints were counted", hints)
		}
	})
}

func TestAHintThatFindsNoMoveIsFree(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	// These rules deal every card, so some deals have no move at all.
	rules := must(engine.ParseRules("decks=1 columns=13 rows=4 passes=1 build=suit takeback=no"))(t)
	seed := engine.Seed(0)
	for ; ; seed++ {
		if pos := must(engine.NewPosition(rules, engine.Deal(rules, seed)))(t); len(pos.Legal()) == 0 {
			break
		}
	}
	code := ann.create(protocol.Choices{Rules: &rules, Seed: new(seed.String()), HintsEach: new(1)}).Code
	startRace(ann.join(code))
	if hint, player := ann.advice("/api/rooms/%s/hint", code), ann.room(code).Players[0]; hint.Found || player.Hints != 0 {
		t.Errorf("the hint is %+v, and the player %+v", hint, player)
	}
}
