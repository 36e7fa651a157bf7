package hub

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// occupyCores keeps heavy work waiting until it is told to stop.
func (s *server) occupyCores() (release func()) {
	released := make(chan struct{})
	for range fair.HalfTheCores() {
		go func() { _ = s.Cores.Run(s.w.Context(), func(*fair.Core) error { <-released; return nil }) }()
	}
	synctest.Wait()
	return func() { close(released); pass(time.Second) }
}

// playLong makes more than race.ManyMoves, and returns the next message's number.
func (c *client) playLong() (seq int) {
	c.move(1, "t2-f")
	for seq = 2; (seq-2)*200 <= race.ManyMoves; seq++ {
		c.move(seq, slices.Repeat([]string{"t2-f", "undo"}, 100)...)
	}
	pass(time.Second)
	c.take()
	return seq
}

func TestALongGamesChangeOfRulesIsHeavyWorkThatHoldsUpNoOtherRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		bystander, _ := s.race("OTHER")
		s.open(roomCode, protocol.Choices{Seats: new(1), Seed: new("83")})
		ann := s.join(roomCode, "ann")
		ann.send(protocol.Start{})
		ann.playLong()
		was := w.stored(firstLog).Variant.Rules
		rules := was
		rules.Passes++

		release := s.occupyCores()
		var changing sync.WaitGroup
		changing.Go(func() { ann.peer.Handle(protocol.Configure{Choices: protocol.Choices{Rules: &rules}}) })
		pass(time.Second)
		bystander.move(1, "t2-f")
		same(w, "a bystander's replies", replies(bystander), "ack 1")
		same(w, "the rules while no core is free", w.stored(firstLog).Variant.Rules, was)
		release()
		changing.Wait()
		same(w, "the rules afterwards", w.stored(firstLog).Variant.Rules, rules)
	})
}

func TestPackingALongRaceIsHeavyWorkButItsStandingsAreNot(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		ann.playLong()
		bob.move(1, "draw")
		release := s.occupyCores()
		ann.send(protocol.End{})
		pass(time.Second)
		same(w, "results while no core is free", len(w.results()), 0)

		r, err := s.Result(w.Context(), w.stored(firstLog), func(player string) bool { return player == "bob" })
		w.must(err)
		for _, m := range r.Racers() {
			same(w, m.ID+"'s game is packed", len(m.Game) > 0, m.ID == "bob")
		}
		release()
		same(w, "results afterwards", len(w.results()), 1)
	})
}
