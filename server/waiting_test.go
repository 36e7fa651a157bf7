package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestWhatIsWaitingFollowsAPlayersOwnAndTheirGroupsEvents(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")
	want := func(text string) {
		t.Helper()
		waiting := call[protocol.Waiting](ben, http.MethodGet, "/api/me/waiting", nil)
		got := fmt.Sprint(waiting.PlayedToday, " ", waiting.Streak)
		for _, c := range waiting.Challenges {
			got += fmt.Sprintf(", %s %d/%d %t", c.Name, c.Begun, c.Rounds, c.Running != "")
		}
		if waiting.Night != nil {
			got += ", " + waiting.Night.Name
		}
		if got != text {
			t.Fatalf("what is waiting is %q, want %q", got, text)
		}
	}
	group := strings.TrimPrefix(ann.foundGroup("Club", ben), "/api/daily/groups/")
	in := func(hours time.Duration) int64 { return s.now().Add(hours * time.Hour).UnixMilli() }
	own := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Duel", Deals: 1, ClosesAt: in(1)})
	want("false 0")

	weekly := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Weekly", Deals: 2, ClosesAt: in(20), Group: group})
	call[[]byte](ben, http.MethodPost, "/api/nights", protocol.NewNight{Name: "Later", Rounds: 2, StartsAt: in(50)})
	call[[]byte](ann, http.MethodPost, "/api/nights", protocol.NewNight{Name: "Sooner", Rounds: 2, StartsAt: in(40), Group: group})
	running := own.begin(ben, 1)
	want("false 0, Duel 1/1 true, Weekly 0/2 false, Sooner")

	running.giveUp()
	own.seenBy(ben)
	weekly.enter(ben, 2, 0)
	s.enterDaily(ben, line, 1)
	want("true 1, Weekly 1/2 false, Sooner")
	s.advance(21 * time.Hour)
	want("false 1, Sooner")
}
