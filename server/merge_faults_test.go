package server

import (
	"net/http"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestAMergeIsFinishedThoughItsServerDiesHalfWay(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		n := s.start()
		line, old, ann := n.plantDaily(t, "2028-02-28"), n.guest("Old"), n.guest("Ann")
		old.foundGroup("Club")
		s.enterDaily(old, line, 2)
		s.enterDaily(ann, line, 5)
		eventually(t, "the results are in", func() bool { return n.pendingJobs() == 0 })
		n.stop()

		n, _ = s.startDyingAt("/board")
		ann = ann.at(n)
		merged := ann.absorb(old)
		groups := call[protocol.GroupList](ann, http.MethodGet, "/api/daily/groups", nil).Groups
		if merged.Finished || len(groups) != 1 || ann.gameCount() != 1 {
			t.Fatalf("the server didn't die half-way: Ann is %+v, with the groups %v and %d games", merged, groups, ann.gameCount())
		}
		n.stop()

		s.advance(time.Minute)
		n = s.start()
		ann = ann.at(n)
		s.until("the next server has finished", func() bool { return len(n.names(store.KindLog, "merge/")) == 0 })
		stats := call[protocol.Statistics](ann, http.MethodGet, "/api/me/statistics", nil).Variants
		if wantPlacings(t, ann.daily("").Leaderboard, "1 Ann 2"); ann.gameCount() != 2 || stats[0].Played != 2 {
			t.Errorf("Ann has %d games, and the statistics %+v", ann.gameCount(), stats)
		}
	})
}
