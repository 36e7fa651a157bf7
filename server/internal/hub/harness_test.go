package hub

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// The hub's tests run in a synctest bubble, so time is fake and a goroutine that outlives its test fails it.
// Whatever the harness does, it returns once every goroutine has come to rest.

const (
	roomCode      = "ROOM"
	testRetention = 72 * time.Hour
)

// firstLog is the log of roomCode's first race.
var firstLog = logName(roomCode, 1)

// world is a database, the servers on it, and what they have logged and finished.
type world struct {
	*testing.T
	db *database

	mu       sync.Mutex
	logged   bytes.Buffer
	finished []*result.Result
	// withdrawn is what the last Amend was told had been dropped.
	withdrawn []*result.Result
}

func inWorld(t *testing.T, test func(w *world)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(&world{T: t, db: newDatabase()}) })
}

// pass lets time go by.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.logged.Write(line)
}

func (w *world) wantLogged(text string) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !strings.Contains(w.logged.String(), text) {
		w.Errorf("%q is not in the servers' log:\n%s", text, &w.logged)
	}
}

func (w *world) finish(_ context.Context, r *result.Result) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.ContainsFunc(w.finished, func(held *result.Result) bool { return held.ID == r.ID && !bytes.Equal(held.Encode(), r.Encode()) }) {
		return ErrOtherResult
	}
	w.finished = append(w.finished, r)
	return nil
}

func (w *world) amend(_ context.Context, r *result.Result, dropped []*result.Result) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.withdrawn = dropped
	w.finished = append(slices.DeleteFunc(w.finished, func(held *result.Result) bool { return held.ID == r.ID }), r)
	return nil
}

func (w *world) results() []*result.Result {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.finished)
}

// stored folds a log as it is in the database.
func (w *world) stored(log string) *race.State {
	w.Helper()
	s, err := Fold(&race.State{}, w.db.log(log).records)
	w.must(err)
	return s
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func same[T comparable](w *world, what string, got, want T) {
	w.Helper()
	if got != want {
		w.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// server is a hub with a link of its own to the database.
type server struct {
	*Hub
	*link
	w *world
}

// serve starts a hub, which closes with the test. Nothing sweeps the due index until sweep is called.
func (w *world) serve(changes ...func(*Config)) *server {
	w.Helper()
	l := w.db.connect()
	storeClock, err := clock.New(w.Context(), l, time.Now)
	w.must(err)
	config := Config{
		Store: l, Clock: storeClock, Log: slog.New(slog.NewTextHandler(w, nil)), Metrics: metrics.New(),
		Deal: func(context.Context, race.Order) (race.Deal, []engine.Move) {
			return race.Deal{Seed: 83, Salt: "SALT"}, nil
		},
		Plan: func(context.Context, engine.Game, protocol.Difficulty) ([]engine.Move, error) {
			return []engine.Move{engine.Draw}, nil
		},
		Register: func(context.Context, *race.State) error { return nil }, Finish: w.finish, Amend: w.amend,
		Retention: testRetention, MaxMoves: 10_000, MaxSpectators: 100,
		Cores: fair.NewCores(), Rooms: roomQuota(1000, 1000),
	}
	for _, change := range changes {
		change(&config)
	}
	h, err := New(w.Context(), config)
	w.must(err)
	w.Cleanup(h.Close)
	return &server{h, l, w}
}

func roomQuota(guest, address int) ratelimit.Quota {
	return ratelimit.Quota{Guests: ratelimit.New(guest, time.Hour, "Too many."), Addresses: ratelimit.New(address, time.Hour, "Too many.")}
}

// sweep has the server wake the logs that fall due, until the test ends.
func (s *server) sweep() *server {
	jobs := job.NewRunner(s.Hub.Store, s.Clock.Now, s.Log)
	jobs.HandleLogs(race.LogKind, s.Wake)
	go jobs.Run(s.w.Context())
	return s
}

func (s *server) holds(code string) bool {
	return slices.ContainsFunc(s.loaded(), func(r *room) bool { return r.code == code })
}

// open makes a room whose host is ann. Unless the choices say otherwise, it has no countdown and no time limit.
func (s *server) open(code string, choices protocol.Choices) {
	s.w.Helper()
	if choices.CountdownSeconds == nil {
		choices.CountdownSeconds = new(0)
	}
	if choices.LimitSeconds == nil {
		choices.LimitSeconds = new(0)
	}
	setup, err := race.NewSetup(choices)
	s.w.must(err)
	_, err = s.Do(s.w.Context(), code, race.Open{Code: code, WatchCode: "WATCH" + code, Setup: setup, Host: person("ann")})
	s.w.must(err)
	synctest.Wait()
}

// race starts a race between ann and bob on seed 83, where "t2-f" is legal at first. They have read all that they were sent.
func (s *server) race(code string) (ann, bob *client) {
	s.w.Helper()
	return s.raceAgainst(s, code, protocol.Choices{})
}

// raceAgainst seats bob on another server.
func (s *server) raceAgainst(other *server, code string, choices protocol.Choices) (ann, bob *client) {
	s.w.Helper()
	choices.Seed = new("83")
	s.open(code, choices)
	ann, bob = s.join(code, "ann"), other.join(code, "bob")
	ann.send(protocol.Start{})
	pass(time.Second)
	ann.take()
	bob.take()
	return ann, bob
}

func person(name string) race.Person { return race.Person{ID: name, Name: name} }

func (s *server) join(code, name string) *client {
	s.w.Helper()
	c := &client{w: s.w}
	var err error
	c.peer, err = s.Join(s.w.Context(), code, person(name), c)
	s.w.must(err)
	synctest.Wait()
	return c
}

func (s *server) spectate(code string) *client {
	s.w.Helper()
	c := &client{w: s.w}
	var err error
	c.peer, err = s.Spectate(s.w.Context(), code, false, race.Person{}, c)
	s.w.must(err)
	synctest.Wait()
	return c
}

// client is a Socket that keeps what it is sent.
type client struct {
	w    *world
	peer *Peer

	mu         sync.Mutex
	frames     [][]byte
	closeCode  int
	backlogged bool
}

func (c *client) Send(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closeCode == 0 {
		c.frames = append(c.frames, frame)
	}
}

func (c *client) SendAll(frames [][]byte) {
	for _, frame := range frames {
		c.Send(frame)
	}
}

func (c *client) Backlogged() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.backlogged
}

func (c *client) Close(code int, _ string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closeCode == 0 {
		c.closeCode = code
	}
}

func (c *client) setBacklogged(backlogged bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.backlogged = backlogged
}

// closed returns the socket's close code, or 0 while it is open.
func (c *client) closed() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closeCode
}

func (c *client) send(message protocol.Command) {
	c.peer.Handle(message)
	synctest.Wait()
}

func (c *client) move(seq int, moves ...string) { c.send(protocol.Move{Seq: seq, Moves: moves}) }

func (c *client) leave() {
	c.peer.Leave()
	synctest.Wait()
}

// take returns the events since it was last called.
func (c *client) take() (events []protocol.Event) {
	c.w.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, frame := range c.frames {
		event, err := protocol.DecodeEvent(frame)
		c.w.must(err)
		events = append(events, event)
	}
	c.frames = nil
	return events
}

// heard takes a client's events, and returns those of one type.
func heard[E protocol.Event](c *client) (events []E) {
	c.w.Helper()
	for _, event := range c.take() {
		if e, ok := event.(E); ok {
			events = append(events, e)
		}
	}
	return events
}

// last takes a client's events, and returns the last of a type that must be among them.
func last[E protocol.Event](c *client) E {
	c.w.Helper()
	events := heard[E](c)
	if len(events) == 0 {
		c.w.Fatalf("no %T was sent", *new(E))
	}
	return events[len(events)-1]
}
