package server

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestARoomSaysBeforehandWhomItWouldRefuse(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	open := ann.create(protocol.Choices{})
	a, b := ann.join(open.Code), ben.join(open.Code)
	a.send(protocol.Remove{Player: ben.Guest.ID})
	b.closedWith(protocol.CloseLeft)
	for name, room := range map[string]struct {
		code string
		// want is for a newcomer, Ben and Ann.
		want [3]protocol.Code
	}{
		"open":       {open.Code, [3]protocol.Code{"", protocol.Forbidden, ""}},
		"watch-only": {open.WatchCode, [3]protocol.Code{protocol.Forbidden, protocol.Forbidden, protocol.Forbidden}},
		"locked":     {ann.create(protocol.Choices{Locked: new(true)}).Code, [3]protocol.Code{protocol.RoomLocked, protocol.RoomLocked, ""}},
		"full":       {ann.create(protocol.Choices{Seats: new(1)}).Code, [3]protocol.Code{protocol.RoomFull, protocol.RoomFull, ""}},
	} {
		var got [3]protocol.Code
		for i, v := range []visitor{n.anyone(), ben, ann} {
			if refusal := call[protocol.Admission](v, http.MethodGet, "/api/rooms/"+room.code+"/admission", nil).Refusal; refusal != nil {
				got[i] = refusal.Code
			}
		}
		if got != room.want {
			t.Errorf("a room that is %s answers %q, want %q", name, got, room.want)
		}
		page := string(call[[]byte](n.anyone(), http.MethodGet, "/r/"+room.code, nil))
		if invites := strings.Contains(page, "Take a seat"); invites != (room.want[0] == "") {
			t.Errorf("the preview of a room that is %s offers a seat: %v", name, invites)
		}
	}
}

func TestAnInvitationNamesTheHostWhileSomeoneStandsIn(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	code := n.guest("Ann").create(protocol.Choices{}).Code
	ben := n.guest("Ben")
	b := ben.join(code)
	eventually(t, "Ben stands in", func() bool {
		// One long step of the clock would be an outage, which doesn't count against Ann.
		s.advance(time.Second)
		b.send(protocol.Ready{})
		return ben.room(code).Host == ben.Guest.ID
	})
	if page := string(call[[]byte](n.anyone(), http.MethodGet, "/r/"+code, nil)); !strings.Contains(page, "Race Ann at") {
		t.Errorf("the preview doesn't name Ann:\n%s", page)
	}
}
