package group

import (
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
		if _, err := groups.Join(t.Context(), first.ID, fmt.Sprint("member ", i)); (err != nil) != (i > maxMembers) {
			t.Fatalf("member %d joining: %v", i, err)
		}
	}
}
