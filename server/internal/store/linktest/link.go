// Package linktest puts a network link that can misbehave, made with toxiproxy,
// between a test's client and its server.
package linktest

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"
)

// Link forwards from Addr, on loopback, until the test ends.
type Link struct {
	Addr string

	t     testing.TB
	proxy *toxiproxy.Proxy
}

// Start opens a sound link to an address.
func Start(t testing.TB, to string) *Link {
	t.Helper()
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), "link", "127.0.0.1:0", to)
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Stop)
	return &Link{Addr: proxy.Listen, t: t, proxy: proxy}
}

// Delay holds every reply back by up to twice the latency.
func (l *Link) Delay(latency time.Duration) {
	l.add(`{"type":"latency","attributes":{"latency":%d,"jitter":%[1]d}}`, latency.Milliseconds())
}

// LoseReplies lets requests through and drops all that comes back, with the
// connections left open. Mending then closes them.
func (l *Link) LoseReplies() { l.add(`{"type":"timeout","attributes":{"timeout":%d}}`, 0) }

// Mend ends the link's faults.
func (l *Link) Mend() { l.proxy.Toxics.ResetToxics(context.Background()) }

func (l *Link) add(toxic string, milliseconds int64) {
	if _, err := l.proxy.Toxics.AddToxicJson(strings.NewReader(fmt.Sprintf(toxic, milliseconds))); err != nil {
		l.t.Error(err)
	}
}
