package server

import (
	"net/http"
	"testing"

	"fortyrace/server/protocol"
)

func TestAProgramIsLabelledInTheDailysTablesAndRanksAsAnyone(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-29 12:00:00")
	n := s.start()
	line, ann, pam := n.plantDaily(t, "2028-02-29"), n.guest("Ann"), n.anyone()
	if err := pam.RegisterProgram(t.Context(), "Pam"); err != nil {
		t.Fatal(err)
	}
	renamed := call[protocol.Guest](pam, http.MethodPatch, "/api/me", protocol.Naming{Name: "Pat"})
	group := "/api/daily/groups/" + call[protocol.Group](pam, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Us"}).ID
	call[protocol.Group](ann, http.MethodPost, group+"/members", nil)
	s.enterDaily(ann, line, 1)
	if result := s.enterDaily(pam, line, 2).Standings[0]; !pam.Guest.Program || !renamed.Program || !result.Program {
		t.Errorf("the label is missing from %+v or %+v", renamed, result)
	}
	tables := call[protocol.GroupTables](ann, http.MethodGet, group, nil)
	for _, entries := range [][]protocol.DailyEntry{ann.daily("").Leaderboard, tables.Day, {tables.Week[0].DailyEntry, tables.Week[1].DailyEntry}} {
		if wantPlacings(t, entries, "1 Pat 2, 2 Ann 1"); !entries[0].Program || entries[1].Program {
			t.Errorf("the entries are %+v", entries)
		}
	}
}
