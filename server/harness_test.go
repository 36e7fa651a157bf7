package server

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// patience is how long a test waits for what should come at once, on a loaded machine.
const patience = 30 * time.Second

// easySeed is the seed that a test's server tries whenever it searches for a deal. The search
// proves it quickly under the default variant, lower-48 and smallRules.
const easySeed engine.Seed = 38

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is one installation: a store, and a clock that runs and can be put forward.
type site struct {
	t    testing.TB
	open func() store.Store
	// shared stores can have several servers at once.
	shared bool
	skew   atomic.Int64
	// transport is the Config.Transport of the site's servers.
	transport string
}

// eachStore runs a test on the embedded store and on Redis.
func eachStore(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		test(t, &site{t: t, open: open, shared: strings.HasSuffix(t.Name(), "/redis")})
	})
}

// eachTransport runs a test of sockets on this system's best transport and on the plain one.
func eachTransport(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	for _, transport := range []string{TransportAuto, TransportPlain} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			s := embedded(t)
			s.transport = transport
			test(t, s)
		})
	}
}

// embedded is for behaviour that no store has a part in.
func embedded(t *testing.T) *site {
	return &site{t: t, open: storetest.Bolt(t)}
}

// expiring is an embedded store whose keys expire by the site's clock.
func expiring(t testing.TB) *site {
	s := &site{t: t}
	s.open = storetest.BoltIn(t, t.TempDir(), s.now)
	return s
}

func (s *site) now() time.Time          { return time.Now().Add(time.Duration(s.skew.Load())) }
func (s *site) advance(d time.Duration) { s.skew.Add(int64(d)) }

// onSiteTime makes any store tell the site's time. Expiry still goes by the real one.
type onSiteTime struct {
	store.Store
	site *site
}

func (o onSiteTime) Now(ctx context.Context) (time.Time, error) {
	_, err := o.Store.Now(ctx)
	return o.site.now(), err
}

// node is a server running in this process, on real sockets.
type node struct {
	t testing.TB
	Addresses
	store store.Store
	// stop drains the server and waits for it. The test's end does so too.
	stop func()
}

func (s *site) start(changes ...func(*Config)) *node {
	s.t.Helper()
	n, ready, done := &node{t: s.t, store: onSiteTime{s.open(), s}}, make(chan Addresses, 1), make(chan error, 1)
	config := Config{
		Addr: "127.0.0.1:0", Clock: s.now, DealPool: -1, Transport: s.transport, Ready: func(at Addresses) { ready <- at },
		Logger:     slog.New(slog.NewTextHandler(s.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
		searchSeed: func() engine.Seed { return easySeed },
	}
	for _, change := range changes {
		change(&config)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		done <- run(ctx, config, func(context.Context, Config) (store.Store, error) { return n.store, nil })
	}()
	n.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			s.t.Errorf("the server failed: %v", err)
		}
	})
	s.t.Cleanup(n.stop)
	select {
	case n.Addresses = <-ready:
	case err := <-done:
		done <- nil
		s.t.Fatalf("the server didn't start: %v", err)
	}
	return n
}

// startSome starts n servers where the store allows it, and otherwise one.
func (s *site) startSome(n int, changes ...func(*Config)) []*node {
	nodes := []*node{s.start(changes...)}
	for s.shared && len(nodes) < n {
		nodes = append(nodes, s.start(changes...))
	}
	return nodes
}

func limit(name string, value int) func(*Config) {
	return func(c *Config) {
		if c.Limits == nil {
			c.Limits = map[string]int{}
		}
		c.Limits[name] = value
	}
}

// must is used as must(f())(t).
func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func wantRefusal(t testing.TB, err error, code protocol.Code) {
	t.Helper()
	if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != code || refusal.Message == "" {
		t.Fatalf("got %v (%q), want the refusal %s", err, refusal.Code, code)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); <-time.After(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// wonGame returns the winning record of a variant.
func wonGame(t testing.TB, variant string) engine.Record {
	text := must(os.ReadFile(filepath.Join("..", "engine", "testdata", "won", variant+".txt")))(t)
	return must(engine.ParseRecord(text))(t)
}

// visitor is someone at a server, with a token or without.
type visitor struct {
	*client.Client
	t testing.TB
}

func (n *node) anyone() visitor { return visitor{&client.Client{URL: n.Local}, n.t} }

func (n *node) guest(name string) visitor {
	n.t.Helper()
	v := n.anyone()
	if err := v.Register(n.t.Context(), name); err != nil {
		n.t.Fatal(err)
	}
	return v
}

// at is the same guest at another server.
func (v visitor) at(n *node) visitor {
	return visitor{&client.Client{URL: n.Local, Guest: v.Guest}, v.t}
}

// create opens a room, with no countdown unless one is chosen.
func (v visitor) create(choices protocol.Choices) protocol.Room {
	v.t.Helper()
	if choices.CountdownSeconds == nil {
		choices.CountdownSeconds = new(0)
	}
	return must(v.CreateRoom(v.t.Context(), choices))(v.t)
}

func (v visitor) room(code string) protocol.Room {
	v.t.Helper()
	return must(v.Room(v.t.Context(), code))(v.t)
}

// call makes a request that must succeed.
func call[T any](v visitor, method, path string, body any) (result T) {
	v.t.Helper()
	if err := v.Call(v.t.Context(), method, path, body, &result); err != nil {
		v.t.Fatalf("%s %s: %v", method, path, err)
	}
	return result
}
