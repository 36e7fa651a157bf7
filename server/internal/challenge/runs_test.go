package challenge

import (
	"slices"
	"testing"

	"fortyrace/server/protocol"
)

func TestAGhostYieldsItsNameToThePlayerAndNoneIsNumberedTwice(t *testing.T) {
	own := protocol.DailyEntry{Player: "own", Name: "sam", Label: "sam (3)"}
	rivals := []protocol.DailyEntry{
		own,
		{Player: "first", Name: "Sam", Label: "Sam"},
		{Player: "second", Name: "Sam", Label: "Sam (2)"},
		{Player: "other", Name: "Lee", Label: "Lee"},
	}
	yieldName(rivals, own)
	var got []string
	for _, rival := range rivals {
		got = append(got, rival.Label)
	}
	if want := []string{"sam", "Sam (3)", "Sam (2)", "Lee"}; !slices.Equal(got, want) {
		t.Errorf("the ghosts are %q, want %q", got, want)
	}
}
