package server

import (
	"net/http"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	strikes       = "/api/operator/strikes"
	operatorToken = "a token for these tests"
)

func withOperator(c *Config) { c.OperatorToken = operatorToken }

func (n *node) operator() visitor {
	v := n.anyone()
	v.Guest.Token = operatorToken
	return v
}

func TestTheOperatorsRouteIsOffByDefaultAndTakesNoOtherToken(t *testing.T) {
	t.Parallel()
	off, on := embedded(t).start(), embedded(t).start(withOperator)
	ann := on.guest("Ann")
	strike := protocol.Strike{Player: ann.Guest.ID, Name: true}
	wantRefusal(t, off.anyone().failing(http.MethodPost, strikes, strike), protocol.NotFound)
	wantRefusal(t, on.anyone().failing(http.MethodPost, strikes, strike), protocol.Unauthorized)
	wantRefusal(t, ann.failing(http.MethodPost, strikes, strike), protocol.Unauthorized)
	wantRefusal(t, on.operator().failing(http.MethodPost, strikes, protocol.Strike{Player: ann.Guest.ID}), protocol.BadRequest)
	wantRefusal(t, on.operator().failing(http.MethodPost, strikes, protocol.Strike{Player: ann.Guest.ID, Entry: &protocol.DayChoice{}}), protocol.NotFound)
	if (Config{OperatorToken: "short"}).Validate() == nil {
		t.Error("a short token is accepted")
	}
}

func TestAStruckEntryStaysStruckAndAStruckNameStaysReplaced(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		// This server enters an attempt, but never gets to note that it has.
		n, died := s.startDyingAt(jobDone, withOperator)
		line, cheat, rude := n.plantDaily(t, "2028-02-28"), n.guest("Cheat"), n.guest("Rude")
		for v, home := range map[visitor]int{cheat: 5, rude: 2} {
			b := s.beginAttempt(v)
			b.playUntil(line, home)
			b.giveUp()
		}
		eventually(t, "both are entered", func() bool {
			return died.Load() && placings(n.anyone().daily("").Leaderboard) == "1 Cheat 5, 2 Rude 2"
		})
		call[protocol.Struck](n.operator(), http.MethodPost, strikes, protocol.Strike{Player: cheat.Guest.ID, Entry: &protocol.DayChoice{}})
		call[protocol.Struck](n.operator(), http.MethodPost, strikes, protocol.Strike{Player: rude.Guest.ID, Name: true})
		if len(n.names(store.KindLog, dailyJob+"/")) != 2 {
			t.Fatal("the attempts have no jobs left to post them again")
		}
		n.stop()

		s.advance(time.Minute)
		n = s.start()
		cheat, rude = cheat.at(n), rude.at(n)
		eventually(t, "the result is posted again", func() bool { return n.pendingJobs() == 0 })
		wantRefusal(t, rude.failing(http.MethodPatch, "/api/me", protocol.Naming{Name: "Ruder"}), protocol.Forbidden)
		name, day := call[protocol.Guest](rude, http.MethodGet, "/api/me", nil).Name, cheat.daily("")
		if wantPlacings(t, day.Leaderboard, "1 "+name+" 2"); name == "Rude" || name == "Ruder" || !day.Attempt.Struck || day.You != nil {
			t.Errorf("the name is %q, and the cheat sees %+v", name, day)
		}
		if again := cheat.attempt(); again.Phase != protocol.Finished {
			t.Errorf("a strike gave another attempt: %+v", again)
		}
		s.advance(31 * 24 * time.Hour)
		call[protocol.Guest](rude, http.MethodPatch, "/api/me", protocol.Naming{Name: "Polite"})
	})
}
