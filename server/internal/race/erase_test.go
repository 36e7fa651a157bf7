package race

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// named seats players under names that differ from their ids.
func (tb *table) named(players ...string) {
	for _, id := range players {
		tb.must(act(id, protocol.Rename{Name: "Secret " + id}))
	}
}

func (tb *table) wantNoSecret() {
	tb.t.Helper()
	shown := must(json.Marshal(everything(tb.State, tb.now)))
	if tb.Phase == protocol.Finished {
		shown = append(shown, tb.SavedForm()...)
	}
	if r, ok := tb.LoggedResult(); ok {
		shown = append(shown, r.EncodeNames()...)
	}
	if bytes.Contains(shown, []byte("Secret")) {
		tb.t.Fatalf("the room still has a name: %s", shown)
	}
}

func TestErasedRacersKeepTheirRowsAndCanBeToldApart(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "bob", "cat")
	tb.named("ann", "bob")
	tb.play("bob", "t2-f")
	tb.must(Erase{[]string{"ann", "bob", "nobody"}})
	tb.wantPhase(protocol.Racing)
	tb.must(act("cat", protocol.Resign{}))
	tb.wantNoSecret()

	var labels []string
	for _, p := range tb.view().Players {
		labels = append(labels, p.Label)
	}
	if got := strings.Join(labels, ", "); got != "A former player, A former player (2), cat" || tb.Host != "cat" || tb.view().Standings[0].Player != "bob" {
		t.Errorf("the racers are %s, the host is %s, and the standings are %+v", got, tb.Host, tb.view().Standings)
	}
	before := tb.State
	if tb.must(Erase{[]string{"ann", "bob"}}); tb.State != before {
		t.Error("erasing them again changed the room")
	}
	tb.must(act("cat", protocol.Rematch{Lobby: true}))
	if named := tb.Named(); tb.Race != 2 || !slices.Equal(named, []string{"cat"}) {
		t.Errorf("race %d names %v", tb.Race, named)
	}
}

func TestErasingAfterTheFinishChangesOnlyTheResultsNames(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0)}), "ann", "bob", "cat")
	tb.named("bob", "cat")
	tb.must(act("cat", protocol.Sit{Watching: true}), act("ann", protocol.Start{}), act("ann", protocol.End{}))
	tb.must(act("cat", protocol.Leave{}))
	tb.join("dan")
	tb.named("dan")
	finished := tb.State
	if outside := tb.NamedOutsideResult(); !slices.Equal(outside, []string{"dan"}) {
		t.Errorf("no result leads to %v, want dan alone", outside)
	}

	tb.must(Erase{[]string{"bob", "cat", "dan"}})
	tb.wantNoSecret()
	tb.checkLog()
	if r, _ := tb.LoggedResult(); !bytes.Equal(r.Encode(), tb.result.Encode()) {
		t.Errorf("the result is now %+v, and was %+v", r, tb.result)
	}
	if r, _ := finished.LoggedResult(); r.Members[1].Name != "Secret bob" || finished.Member("bob").Name != "Secret bob" {
		t.Error("an earlier state has changed")
	}
}

func TestErasedGhostsLoseTheirNamesAndAVacatedSoloRoomSaysSo(t *testing.T) {
	setup := choose(t, protocol.Choices{Seats: new(1), Seed: new(aces.String())})
	setup.Ghosts = []Ghost{{"bob", "Secret (day’s best)", result.Marks{5}}, {"cat", "Secret too", result.Marks{9}}}
	tb := newTable(t, setup, "ann")
	tb.must(act("ann", protocol.Start{}), Erase{[]string{"bob", "cat"}})
	tb.wantNoSecret()
	if ghosts := tb.view().Ghosts; ghosts[0].Name != "A former player" || ghosts[1].Name != "A former player (2)" || tb.Vacated() {
		t.Errorf("the ghosts are %+v, and vacated is %v", ghosts, tb.Vacated())
	}
	if tb.must(Erase{[]string{"ann"}}); !tb.Vacated() || tb.Phase != protocol.Finished {
		t.Errorf("without its player the room is %s, and vacated is %v", tb.Phase, tb.Vacated())
	}
	tb.checkLog()
}
