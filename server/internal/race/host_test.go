package race

import (
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func (tb *table) wantHost(host, standInFor string) {
	tb.t.Helper()
	if room := tb.view(); room.Host != host || room.StandInFor != standInFor {
		tb.t.Fatalf("the host is %q for %q, want %q for %q", room.Host, room.StandInFor, host, standInFor)
	}
}

func TestAStandInCanNeitherRemoveTheOwnerNorTakeTheRoom(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{}), "ann", "ben", "cat", "dan")
	tb.disconnect("ann")
	tb.wait(10 * time.Second)
	tb.wantHost("ben", "ann")
	tb.refuses(act("ben", protocol.Remove{Player: "ann"}), protocol.Forbidden)
	tb.must(act("ben", protocol.Remove{Player: "dan"}), act("ben", protocol.Configure{Choices: protocol.Choices{Locked: new(true)}}))
	tb.must(act("ben", protocol.HandOver{Player: "ben"}), act("ben", protocol.HandOver{Player: "cat"}))
	tb.wantHost("cat", "ann")
	tb.refuses(act("cat", protocol.Remove{Player: "ann"}), protocol.Forbidden)
	tb.join("ann")
	tb.wantHost("ann", "")

	tb.must(act("ann", protocol.Leave{}), act("ben", protocol.HandOver{Player: "cat"}))
	tb.wantHost("cat", "")
	tb.join("ann")
	tb.wantHost("ann", "")
	tb.checkLog()
}

func TestWhoeverHostsOnceTheOwnerHasLeftIsOnlyStoodInFor(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{}), "ann", "ben", "cat")
	tb.must(act("ann", protocol.Leave{}))
	tb.wantHost("ben", "")
	tb.disconnect("ben")
	tb.wait(10 * time.Second)
	tb.wantHost("cat", "ben")
	tb.refuses(act("cat", protocol.Remove{Player: "ben"}), protocol.Forbidden)
	tb.join("ben")
	tb.wantHost("ben", "")
	tb.checkLog()
}

func TestAPublicRoomsHostIsSomeoneWhoPlays(t *testing.T) {
	tb := newTable(t, PublicSetup(engine.Variants()[0]), "ann")
	tb.must(act("ann", protocol.Sit{Watching: true}), joining("ben"))
	tb.wantHost("ben", "")
	tb.must(act("ben", protocol.HandOver{Player: "ann"}))
	tb.wantHost("ben", "")
	tb.must(act("ben", protocol.AddBot{Strength: protocol.Easy}), act("ben", protocol.Start{}))
	tb.wantPhase(protocol.Countdown)
	tb.checkLog()
}
