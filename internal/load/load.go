// Package load plays many games at once against a server, and times them.
//
// Seat fills rooms with players and spectators, and Play has them move on a
// schedule that doesn't wait for the server. Latencies count from the scheduled
// time, so a server that stalls is charged for every move that it held up.
package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// dialers is how many rooms, and how many of their sockets, are opened at once.
	dialers = 16
	// setupWait is the patience for each step of filling a room.
	setupWait = 30 * time.Second
)

// Plan is the size of a load.
type Plan struct {
	Rooms int `json:"rooms"`
	// Players and Spectators are in each room.
	Players    int `json:"playersPerRoom"`
	Spectators int `json:"spectatorsPerRoom"`
	// Rate is the moves a second of all players together. At 0 they only sit.
	Rate float64 `json:"rate"`
}

// Sockets is how many connections the plan holds open.
func (p Plan) Sockets() int { return p.Rooms * (p.Players + p.Spectators) }

// Session is a plan's rooms, full and dealt.
type Session struct {
	plan    Plan
	players []*player
	// random gives every run of a plan the same moves at the same times.
	random *rand.Rand
	epoch  time.Time
	tally  atomic.Pointer[tally]

	mu     sync.Mutex
	conns  []Conn
	closed atomic.Bool
}

// Seat fills the plan's rooms and deals. Each player is then somewhere in the
// middle of a game. Seated, if not nil, is told the sockets so far, one call at a time.
func Seat(ctx context.Context, target Target, plan Plan, seated func(sockets int)) (*Session, error) {
	s := &Session{plan: plan, random: rand.New(rand.NewPCG(40, 8)), epoch: time.Now()}
	s.tally.Store(new(tally))
	for range plan.Rooms * plan.Players {
		p := &player{}
		if plan.Rate > 0 {
			p.played = s.random.IntN(len(script()))
		}
		s.players = append(s.players, p)
	}
	joiners := make(chan struct{}, dialers)
	rooms, ctx := errgroup.WithContext(ctx)
	rooms.SetLimit(dialers)
	for n := range plan.Rooms {
		rooms.Go(func() error { return s.fill(ctx, target, s.players[n*plan.Players:][:plan.Players], joiners, seated) })
	}
	if err := rooms.Wait(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) fill(ctx context.Context, target Target, players []*player, joiners chan struct{}, seated func(int)) error {
	var room Room
	if err := step(ctx, "open a room", func(ctx context.Context) (err error) {
		room, err = target.Open(ctx, len(players))
		return err
	}); err != nil {
		return err
	}
	joins, joining := errgroup.WithContext(ctx)
	for seat := range len(players) + s.plan.Spectators {
		joiners <- struct{}{}
		joins.Go(func() error {
			defer func() { <-joiners }()
			return step(joining, "join a room", func(ctx context.Context) error { return s.join(ctx, room, players, seat, seated) })
		})
	}
	if err := joins.Wait(); err != nil {
		return err
	}
	if err := step(ctx, "start a race", room.Start); err != nil {
		return err
	}
	return step(ctx, "play the opening moves", func(ctx context.Context) error { return s.open(ctx, players) })
}

func step(ctx context.Context, what string, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, setupWait)
	defer cancel()
	err := ctx.Err()
	if err == nil {
		err = do(ctx)
	}
	if err != nil {
		return fmt.Errorf("can't %s: %w", what, err)
	}
	return nil
}

func (s *Session) join(ctx context.Context, room Room, players []*player, seat int, seated func(int)) error {
	ear := newEar(s, players, seat)
	if ear.self == nil {
		seat = Spectator
	}
	conn, err := room.Join(ctx, seat, ear)
	if err != nil {
		return err
	}
	if ear.self != nil {
		ear.self.conn = conn
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conns = append(s.conns, conn); seated != nil {
		seated(len(s.conns))
	}
	return nil
}

// open takes each player to their place in the script, so that a run of any length has the usual mix of moves.
func (s *Session) open(ctx context.Context, players []*player) error {
	for _, p := range players {
		for _, turn := range opening(p.played) {
			if err := p.send(turn, 0); err != nil {
				return err
			}
		}
	}
	for _, p := range players {
		for p.waiting() {
			if err := s.tally.Load().failure(); err != nil {
				return err
			}
			if !pause(ctx, 2*time.Millisecond) {
				return ctx.Err()
			}
		}
	}
	return nil
}

// Close drops every connection.
func (s *Session) Close() {
	s.closed.Store(true)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.conns {
		conn.Close()
	}
	s.conns = nil
}

// now is never zero, which stands for no time.
func (s *Session) now() time.Duration { return time.Since(s.epoch) + 1 }

// pause reports false if the context ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
