//go:build unix

package chaos

import (
	"bytes"
	"log/slog"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	redisstore "fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
)

// site is a store and its server, on a clock that can be set while the server is stopped.
type site struct {
	*process
	skew atomic.Int64
	// It has a dir, or else a redis and the URL at which that tells the site's time.
	dir      string
	redis    *redistest.Server
	redisURL string
}

func embeddedSite(t *testing.T, dir string) *site {
	return &site{process: newProcess(t, "DATA="+dir), dir: dir}
}

func redisSite(t *testing.T, redis *redistest.Server) *site {
	s := &site{redis: redis}
	s.redisURL = skewedRedis(t, redis, func() time.Duration { return time.Duration(s.skew.Load()) })
	s.process = newProcess(t, "REDIS="+s.redisURL)
	return s
}

func (s *site) now() time.Time { return time.Now().Add(time.Duration(s.skew.Load())) }

func (s *site) setClock(to time.Time) { s.skew.Store(int64(time.Until(to))) }

func (s *site) start() { s.startSkewed(time.Duration(s.skew.Load())) }

func (s *site) config() server.Config {
	return server.Config{DataDir: s.dir, Redis: s.redisURL, Clock: s.now, Logger: slog.New(slog.DiscardHandler)}
}

// open is for a site whose server is stopped.
func (s *site) open() store.Store {
	if s.redis != nil {
		return must(redisstore.Open(s.t.Context(), redisstore.Options{URL: s.redisURL}))
	}
	return must(bolt.Open(s.dir, s.now, slog.Default()))
}

// copy gives an embedded store's files to a new site, at the same time.
func (s *site) copy() *site {
	twin := embeddedSite(s.t, s.t.TempDir())
	twin.skew.Store(s.skew.Load())
	must(0, os.CopyFS(twin.dir, os.DirFS(s.dir)))
	return twin
}

func (s *site) export() []byte {
	var backup bytes.Buffer
	must(server.Export(s.t.Context(), s.config(), &backup))
	return backup.Bytes()
}
