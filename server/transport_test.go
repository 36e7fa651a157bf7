package server

import (
	"runtime"
	"testing"

	"fortyrace/server/internal/socket"
	"fortyrace/server/protocol"
)

func TestTheHubIsHandedThePollerOfTheChosenTransport(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		config := Config{Transport: s.transport, DealPool: -1}.withDefaults()
		st := s.open()
		defer st.Close()
		parts := must(wire(t.Context(), config, st, must(config.edge())(t)))(t)
		defer parts.close()
		wantPlain := s.transport == TransportPlain || runtime.GOOS != "linux"
		if plain := parts.hub.Poller == socket.NewPoller(true); plain != wantPlain {
			t.Errorf("the poller is a %T", parts.hub.Poller)
		}
	})
}

func TestASocketCountsAgainstItsPlayerUntilItCloses(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		ann := s.start(limit("sockets-per-player", 1)).guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		conn := must(ann.Watch(t.Context(), code))(t)
		wantRefusal(t, ann.tryWatching(code), protocol.RateLimited)
		conn.Close()
		eventually(t, "Ann may open another", func() bool { return ann.tryWatching(code) == nil })
	})
}
