package hub

import (
	"time"

	"fortyrace/server/protocol"
)

// reply answers a peer's message, now that the store has confirmed the outcome.
func (p *Peer) reply(req request, a answer, view *scene) {
	switch {
	case a.err != nil && !p.keepsSeat(a.state):
	case !req.arrived.IsZero():
		p.answerMove(req, a, view)
	case a.err != nil:
		p.Refuse(nil, Refusal(a.err))
	}
	p.answered()
}

func (p *Peer) answerMove(req request, a answer, view *scene) {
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
	p.socket.Send(protocol.Encode(protocol.Ack{Seq: req.seq, Drawn: m.Drawn(req.seq), Players: p.newCounts(view)}))
	p.mu.Unlock()
	h.moves.Add(1)
	h.Metrics.Moves.Inc()
	h.Metrics.AckSeconds.Observe(time.Since(req.arrived).Seconds())
}
