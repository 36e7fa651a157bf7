package hub

import (
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// replyLocked answers the requests that were decided, and then tells players what can't wait for the
// fan-out loop: that they have lost their seat, or that the phase has changed.
func (c *commit) replyLocked(was *race.State, now int64) {
	r := c.room
	view, players := r.snapshotLocked(now), r.players
	for i, a := range c.answers {
		switch req := c.requests[i]; {
		case req.answer != nil:
			if req.peer != nil && a.err == nil {
				a.err = r.attachLocked(req.peer)
			}
			req.answer <- a
		case req.peer != nil:
			req.peer.reply(req, a, view)
		}
	}
	if s := view.state; s.RoomVersion != was.RoomVersion || s.Race != was.Race {
		for _, p := range players {
			if p.keepsSeat(s) && (s.Phase != was.Phase || s.Race != was.Race) {
				p.show(view, noBoards)
			}
		}
	}
}

// reply answers a peer's message, now that the store has confirmed the outcome.
func (p *Peer) reply(req request, a answer, view *snapshot) {
	switch {
	case a.err != nil && !p.keepsSeat(a.state):
	case !req.arrived.IsZero():
		p.answerMove(req, a, view)
	case a.err != nil:
		p.sendRefusal(Refusal(a.err))
	default:
		p.chargeForRematch(req, a.state)
	}
	p.answered()
}

// chargeForRematch charges whoever asked first. Only the stored outcome tells who that was.
func (p *Peer) chargeForRematch(req request, s *race.State) {
	if _, asked := req.command.(race.Rematch); !asked || s.Race == p.chargedRace {
		return
	}
	if weight := s.RematchWeight(p.person.ID); weight > 0 {
		p.chargedRace = s.Race
		p.room.hub.Rooms.Charge(p.person.ID, p.caller.Address, weight)
	}
}

func (p *Peer) answerMove(req request, a answer, view *snapshot) {
	h, m := p.room.hub, a.state.Member(p.person.ID)
	if a.err != nil {
		refusal := Refusal(a.err)
		h.Metrics.Refusals.WithLabelValues(string(refusal.Code)).Inc()
		p.socket.Send(protocol.Encode(protocol.Reject{
			Seq: req.seq, Next: m.Seq + 1, Code: refusal.Code, Message: refusal.Message, Board: a.state.Own(m.ID),
		}))
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.socket.Send(protocol.Encode(protocol.Ack{Seq: req.seq, Drawn: m.Drawn(req.seq), Players: p.takeCountsLocked(view)}))
	h.moves.Add(1)
	h.Metrics.Moves.Inc()
	h.Metrics.AckSeconds.Observe(time.Since(req.arrived).Seconds())
}
