package load

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// laneRate is the moves a second that one goroutine sends with time to spare.
	laneRate = 10_000
	// replyWait is how long replies may trail the last move before they count as lost.
	replyWait    = 5 * time.Second
	statusPeriod = 250 * time.Millisecond
)

var (
	errNoAck      = errors.New("a move was never acknowledged")
	errNoProgress = errors.New("progress never reached someone in the room")
)

// Play has the players move for a time, or until the context ends, and waits
// for the replies. Status, if not nil, is given the figures so far a few times a second.
func (s *Session) Play(ctx context.Context, length time.Duration, status func(Report)) Report {
	t, start := s.tally.Load(), s.now()
	var lanes sync.WaitGroup
	if s.plan.Rate > 0 {
		n := min(1+int(s.plan.Rate/laneRate), len(s.players))
		for i := range n {
			players := s.players[i*len(s.players)/n : (i+1)*len(s.players)/n]
			random := rand.New(rand.NewPCG(s.random.Uint64(), 0))
			lanes.Go(func() { s.lane(ctx, players, random, start, start+length) })
		}
	}
	for elapsed := time.Duration(0); elapsed < length && pause(ctx, min(statusPeriod, length-elapsed)); {
		if elapsed = s.now() - start; status != nil {
			status(t.report(s.plan, elapsed))
		}
	}
	played := min(length, s.now()-start)

	// A server that stops reading would otherwise hold a lane in a write for ever.
	giveUp := time.AfterFunc(replyWait, s.Close)
	lanes.Wait()
	giveUp.Stop()
	for deadline := s.now() + replyWait; !t.complete() && s.now() < deadline; {
		time.Sleep(5 * time.Millisecond)
	}
	t.fail(errNoAck, t.sent.Load()-t.acks.count.Load())
	t.fail(errNoProgress, t.toHear.Load()-t.progress.count.Load())
	s.tally.Store(new(tally))
	return t.report(s.plan, played)
}

// lane moves some of the players at random moments, as independent people would.
func (s *Session) lane(ctx context.Context, players []*player, random *rand.Rand, due, end time.Duration) {
	t := s.tally.Load()
	gap := float64(time.Second) / s.plan.Rate * float64(len(s.players)) / float64(len(players))
	listeners := int64(s.plan.Players - 1 + s.plan.Spectators)
	for {
		if due += time.Duration(random.ExpFloat64() * gap); due >= end {
			return
		}
		if wait := due - s.now(); ctx.Err() != nil || wait > 0 && !pause(ctx, wait) {
			return
		}
		p := players[random.IntN(len(players))]
		turn := script()[p.played%len(script())]
		if turn.Home != homeAfter(p.played) {
			p.reached[turn.Home].Store(int64(due))
			t.scoring.Add(1)
			t.toHear.Add(listeners)
		}
		p.played++
		t.sent.Add(1)
		t.lag.add(s.now() - due)
		_ = p.send(turn, due) // The socket's reader tells why it closed, and the move counts as never acknowledged.
	}
}
