package neighbours

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// lastRoundWait is how long a stopped visitor waits for what it has already asked for.
const lastRoundWait = 20 * time.Second

// dialer gives the visitor an address of its own, so that the quiet people share none of its limits.
var dialer = net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}

var visitorHTTP = &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: Full.Requests}}

// Visitor is one heavy visitor. Its exported fields are all that passes from Prepare to Visit, which may be in another process.
type Visitor struct {
	Size
	URL    string
	Guests []protocol.Guest
	// Rooms are codes.
	Rooms []string

	tally   tally
	stopped <-chan struct{}
}

// NeedsPreparing reports whether Prepare has anything to do.
func (s Scene) NeedsPreparing() bool { return s.prepare != nil }

// Prepare stores what a scene needs, through a server that must refuse none of it.
func (v *Visitor) Prepare(ctx context.Context, s Scene) error {
	ctx, closeSockets := context.WithCancel(ctx)
	defer closeSockets()
	err := s.prepare(v, ctx)
	for _, outcome := range v.tally.outcomes() {
		if outcome.What != Served {
			err = errors.Join(err, fmt.Errorf("the server's answer was %v", outcome))
		}
	}
	return err
}

// Visit sets a scene up, calls begin, and plays it until stop is closed and at least once.
// A refusal is an outcome. An error means that the scene couldn't be played at all.
func (v *Visitor) Visit(ctx context.Context, s Scene, begin func(), stop <-chan struct{}) (Outcomes, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	v.stopped = stop
	go func() {
		<-stop
		time.AfterFunc(lastRoundWait, cancel)
	}()
	err := s.visit(v, ctx, begin)
	if err != nil && ctx.Err() != nil {
		v.tally.add(err, time.Time{})
		err = nil
	}
	return v.tally.outcomes(), err
}

// every calls round until the visitor is stopped. A round that is late follows the last at once.
func (v *Visitor) every(period time.Duration, round func()) { every(v.stopped, period, round) }

func every(stop <-chan struct{}, period time.Duration, round func()) {
	ticks := time.NewTicker(period)
	defer ticks.Stop()
	for {
		round()
		select {
		case <-stop:
		case <-ticks.C:
		}
		if isClosed(stop) {
			return
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (v *Visitor) anyone() *client.Client { return &client.Client{URL: v.URL, HTTP: visitorHTTP} }

func (v *Visitor) client(seat int) *client.Client {
	return &client.Client{URL: v.URL, HTTP: visitorHTTP, Guest: v.Guests[seat]}
}

func (v *Visitor) seatOf(player string) int {
	return slices.IndexFunc(v.Guests, func(g protocol.Guest) bool { return g.ID == player })
}

func (v *Visitor) latestRoom() string { return v.Rooms[len(v.Rooms)-1] }

// dialAll opens n sockets, a few at a time, and returns those that were let in. It fails if none was.
func (v *Visitor) dialAll(ctx context.Context, n int, dial func(i int) (*socket, error)) ([]*socket, error) {
	const together = 8
	sockets, errs := make([]*socket, n), make([]error, n)
	var dialers sync.WaitGroup
	for first := range together {
		dialers.Go(func() {
			for i := first; i < n && ctx.Err() == nil; i += together {
				sockets[i], errs[i] = dial(i)
			}
		})
	}
	dialers.Wait()
	if sockets = slices.DeleteFunc(sockets, func(s *socket) bool { return s == nil }); len(sockets) == 0 {
		return nil, fmt.Errorf("no socket was let in: %w", errors.Join(errs[0], ctx.Err()))
	}
	return sockets, nil
}

// seatAll seats every guest in the latest room.
func (v *Visitor) seatAll(ctx context.Context) ([]*socket, error) {
	sockets, err := v.dialAll(ctx, len(v.Guests), func(seat int) (*socket, error) { return v.sit(ctx, seat, v.latestRoom(), "") })
	if err == nil && len(sockets) < len(v.Guests) {
		err = fmt.Errorf("only %d of %d players got a seat: %v", len(sockets), len(v.Guests), v.tally.outcomes())
	}
	return sockets, err
}

var errRefused = errors.New("the room refused a command")

// reach sends a command, and waits until the latest room is in a phase. It asks over HTTP,
// because a socket hears of a change only after the room has gathered others with it.
func (v *Visitor) reach(ctx context.Context, s *socket, command protocol.Command, phase protocol.Phase) error {
	refusals := s.refusals.Load()
	s.send(ctx, command)
	for s.refusals.Load() == refusals {
		time.Sleep(2 * time.Millisecond)
		if room, err := v.client(0).Room(ctx, v.latestRoom()); err != nil || room.Phase == phase {
			return err
		}
	}
	return errRefused
}
