package group

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

func TestGroupsAndMembershipsAreBounded(t *testing.T) {
	groups := Groups{Store: storetest.Bolt(t)(), Now: time.Now().UnixMilli}
	var first protocol.Group
	for i := range maxGroups + 1 {
		g, err := groups.Found(t.Context(), "Club", "ann")
		if (err != nil) != (i == maxGroups) {
			t.Fatalf("founding group %d: %v", i+1, err)
		} else if i == 0 {
			first = g
		}
	}
	for i := 2; i <= maxMembers+1; i++ {
		if _, err := groups.Join(t.Context(), first.ID, Visitor{Player: fmt.Sprint("member ", i)}); (err != nil) != (i > maxMembers) {
			t.Fatalf("member %d joining: %v", i, err)
		}
	}
}

func TestAGroupRefusesOneRemovalTooManyAndForgetsNone(t *testing.T) {
	groups := Groups{Store: storetest.Bolt(t)(), Now: time.Now().UnixMilli}
	full := group{ID: "sixteencharacter", Members: []string{"ann", "ben", "cat"}}
	for i := range maxRemoved - 1 {
		full.Removed = append(full.Removed, fmt.Sprint("removed ", i))
	}
	value, err := json.Marshal(full)
	if err := errors.Join(err, groups.Store.Put(t.Context(), groupKey(full.ID), value, 0), groups.Remove(t.Context(), full.ID, "ben", "ann")); err != nil {
		t.Fatal(err)
	}
	if err := groups.Remove(t.Context(), full.ID, "cat", "ann"); err == nil {
		t.Error("one removal too many was taken")
	}
	if _, err := groups.Join(t.Context(), full.ID, Visitor{Player: full.Removed[0]}); err == nil {
		t.Error("the first to be removed is back")
	}
	if err := groups.Remove(t.Context(), full.ID, "cat", "cat"); err != nil {
		t.Errorf("leaving: %v", err)
	}
}
