package server

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

func TestAGracefulFailoverClosesNoSocketAndReachesAServerOfSpectators(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	s := &site{t: t, shared: true, open: func() store.Store { return must(redis.Open(t.Context(), redis.Options{URL: pair.URL}))(t) }}
	nodes := s.startSome(2)
	ann := nodes[0].guest("Ann")
	code := ann.create(seed83).Code
	a, fan := ann.join(code), nodes[1].anyone().watch(code)
	startRace(a)
	playHome := func(home int) {
		a.play("t2-f")
		await(fan, func(p protocol.Progress) bool {
			return slices.Contains(p.Players, protocol.Count{ID: ann.Guest.ID, Home: home, Best: home, Place: 1})
		})
	}
	playHome(1)

	pair.SwapRoles()
	pair.MoveAddress()
	moved := time.Now()
	playHome(2)
	t.Log("the spectator saw a move after", time.Since(moved))
	// A room also looks for appends now and then, so only the count shows that hints are back.
	eventually(t, "the new master counts both servers", func() bool { return pair.Master.Says(" 2]", "PUBSUB", "NUMSUB", "fortyrace:bus:0:"+code) })
	playHome(3)
}

func TestAServerIsNotReadyAndSaysWhyWhileItsRedisIsAReplica(t *testing.T) {
	t.Parallel()
	pair, n, ready := redistest.StartPair(t), &node{t: t}, make(chan Addresses, 1)
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))(t)
	defer log.Close()
	config := Config{
		Addr: "127.0.0.1:0", Redis: pair.URL, DealPool: -1,
		Logger: slog.New(slog.NewTextHandler(log, nil)), Ready: func(at Addresses) { ready <- at },
	}
	defer background(t.Context(), slog.Default(), func(ctx context.Context) {
		defer close(ready)
		if err := Run(ctx, config); err != nil {
			t.Error(err)
		}
	})()
	n.Addresses = <-ready
	shows := func(status int, line string) func() bool {
		return func() bool {
			return n.status(http.MethodGet, "/readyz", "") == status && strings.Contains(string(must(os.ReadFile(log.Name()))(t)), line)
		}
	}
	pair.SwapRoles()
	eventually(t, "readiness fails", shows(http.StatusServiceUnavailable, "don't lead to its master"))
	pair.MoveAddress()
	eventually(t, "it is ready", shows(http.StatusOK, "connected to Redis's master"))
}
