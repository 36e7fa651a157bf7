package server

import (
	"context"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// hasty shortens every keep to seconds. What is kept for good still is.
type hasty struct{ store.Store }

func hasten(keep time.Duration) time.Duration { return min(keep, 8*time.Second) }

func (h hasty) Append(ctx context.Context, batch []store.Append) []store.Result {
	for i := range batch {
		batch[i].Keep = hasten(batch[i].Keep)
	}
	return h.Store.Append(ctx, batch)
}

func (h hasty) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	return h.Store.Put(ctx, key, value, hasten(keep))
}

func (h hasty) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	return h.Store.Swap(ctx, key, old, next, hasten(keep))
}

func (h hasty) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	return h.Store.Rank(ctx, set, hasten(keep), members...)
}

func (s *site) startHasty() *node {
	open := s.open
	s.open = func() store.Store { return hasty{open()} }
	return s.start(limit("guests-per-address", 1e6), limit("rooms-per-address", 1e6), func(c *Config) {
		c.AdminAddr, c.KeepResults = "127.0.0.1:0", time.Hour
	})
}

// comeAndGo has new guests each open a room, play a little, finish and go.
func (n *node) comeAndGo(rooms int) {
	transport := &http.Transport{MaxIdleConnsPerHost: 16}
	defer transport.CloseIdleConnections()
	visits, ctx := errgroup.WithContext(n.t.Context())
	visits.SetLimit(8)
	for range rooms {
		visits.Go(func() error {
			return visit(ctx, &client.Client{URL: n.Local, HTTP: &http.Client{Transport: transport}})
		})
	}
	must(0, visits.Wait())(n.t)
}

func visit(ctx context.Context, c *client.Client) error {
	if err := c.Register(ctx, ""); err != nil {
		return err
	}
	room, err := c.CreateRoom(ctx, protocol.Choices{CountdownSeconds: new(0)})
	if err != nil {
		return err
	}
	seat, err := c.Sit(ctx, room.Code)
	if err != nil {
		return err
	}
	defer seat.Close()
	if err := seat.Send(ctx, protocol.Start{}); err != nil {
		return err
	}
	if _, err := seat.Deal(ctx); err != nil {
		return err
	}
	if _, err := seat.Play(ctx, engine.Draw); err != nil {
		return err
	}
	_, err = seat.Finish(ctx)
	return err
}

// storedNames counts what rooms and guests have left in the store, but for their indexes, which are for good.
func (n *node) storedNames() (count int) {
	for _, kind := range []store.Kind{store.KindLog, store.KindValue, store.KindRanks} {
		must(0, n.store.Scan(n.t.Context(), kind, "", func(item store.Item) error {
			if !strings.HasPrefix(item.Name, "live/") && !strings.HasPrefix(item.Name, "daily/") {
				count++
			}
			return nil
		}))(n.t)
	}
	return count
}

func TestRoomsThatComeAndGoLeaveOnlyTheirPlayersFigures(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the stores' real expiry")
	}
	eachStore(t, func(t *testing.T, s *site) {
		t.Parallel()
		n := s.startHasty()
		n.comeAndGo(20)
		if n.storedNames() == 0 {
			t.Fatal("nothing was stored")
		}
		admin := n.anyone()
		admin.URL = n.Admin
		eventually(t, "the store and the server's memory are empty", func() bool {
			s.advance(time.Second)
			metrics := string(call[[]byte](admin, http.MethodGet, "/metrics", nil))
			return strings.Contains(metrics, `rooms{phase="finished"} 0`) && strings.Contains(metrics, `sockets{role="player"} 0`) && n.storedNames() == 0
		})
		if indexes := n.names(store.KindIndex, ""); len(indexes) != 2*20 {
			t.Errorf("each guest should keep a list of games and its statistics, but there are %q", indexes)
		}
	})
}

// BenchmarkSoak passes 20,000 rooms through a server, and reports the peaks of the
// last quarter as ratios to those of the second. Run it with -benchtime 1x.
func BenchmarkSoak(b *testing.B) {
	for name, open := range map[string]func(testing.TB) func() store.Store{
		"bolt": storetest.Bolt,
		"redis": func(b testing.TB) func() store.Store {
			return storetest.Redis(b, redis.Options{URL: redistest.Start(b).URL})
		},
	} {
		b.Run(name, func(b *testing.B) {
			n := (&site{t: b, open: open(b)}).startHasty()
			var heap, names [4]float64
			// A steady pace keeps the number of live rooms the same, however loaded the machine is.
			pace := time.NewTicker(time.Second)
			defer pace.Stop()
			for wave := range 100 {
				n.comeAndGo(200)
				if wave%5 == 4 {
					var memory runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&memory)
					heap[wave/25] = max(heap[wave/25], float64(memory.HeapAlloc+memory.StackInuse))
					names[wave/25] = max(names[wave/25], float64(n.storedNames()))
				}
				<-pace.C
			}
			b.ReportMetric(heap[3]/(1<<20), "MB")
			b.ReportMetric(heap[3]/heap[1], "memory-growth")
			b.ReportMetric(names[3], "keys")
			b.ReportMetric(names[3]/names[1], "key-growth")
		})
	}
}
