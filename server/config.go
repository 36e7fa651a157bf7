package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/api"
	"fortyrace/server/internal/deals"
)

// The defaults of Config.
const (
	DefaultAddr      = ":4048"
	DefaultRetention = 30 * 24 * time.Hour
	DefaultDealPool  = 4
)

// KeepForever is a value of Config.KeepResults.
const KeepForever time.Duration = -1

// The values of Config.Transport.
const (
	// TransportAuto is the fastest that the system allows. On Linux, one poller
	// reads all sockets, and Redis is reached with raw system calls.
	TransportAuto = "auto"
	// TransportPlain is what other systems always use: a goroutine for each
	// socket, and ordinary connections to Redis.
	TransportPlain = "plain"
)

// Config sets a server up. The zero Config is a good one.
type Config struct {
	// Addr is the HOST:PORT to listen on. Without a host, that is all interfaces.
	Addr string
	// AdminAddr, if set, serves metrics and pprof. Keep it private.
	AdminAddr string
	// PublicURL is the address that people use, when it is a proxy's.
	PublicURL string
	// TrustedProxies are the addresses or CIDR ranges whose X-Forwarded headers are believed.
	TrustedProxies []string
	// OperatorToken, if set, is the bearer token that opens the operator's routes.
	OperatorToken string
	// Transport is how connections are read and written: TransportAuto if empty, or TransportPlain.
	Transport string

	// DataDir holds the embedded store: by default, a folder of the user's.
	DataDir string
	// Redis is the URL of a Redis to use instead, whose keys all begin with
	// RedisPrefix. RedisCA is a PEM file of the authorities to trust for TLS.
	Redis, RedisPrefix, RedisCA string
	// Retention is how long a room is kept after its last change.
	Retention time.Duration
	// KeepResults is how long a finished race can be read and replayed. If it is zero, that is as long as
	// Retention where Retention is set, and otherwise for good. KeepForever is for good in either case.
	KeepResults time.Duration

	// DealPool is how many proven deals to keep ready of each rule set and
	// difficulty, for races and again for solo play. A negative number turns
	// background solving off.
	DealPool int

	// Limits overrides limits by name: see the function Limits.
	Limits map[string]int
	// DrainDelay is how long a stopping server goes on serving with readiness failed.
	DrainDelay time.Duration

	// Version is what the server says it is.
	Version string
	// Logger is slog's default if nil.
	Logger *slog.Logger
	// Clock is this machine's clock, time.Now if nil. Races are timed by the
	// store's: that is this one with the embedded store, and otherwise Redis's.
	Clock func() time.Time
	// Ready, if set, is called once the server accepts connections.
	Ready func(Addresses)

	// searchSeed gives the seeds that the search for proven deals tries. Only tests set it.
	searchSeed func() engine.Seed
	// descriptors stands in for the limit on open files. Only tests set it.
	descriptors int
}

// Addresses are the URLs that a running server answers at.
type Addresses struct {
	Local string
	// Network is for others on the same network. It is empty on loopback.
	Network string
	// Admin is empty without Config.AdminAddr.
	Admin string
}

// Limit is a bound on what anyone can ask of a server.
type Limit struct {
	Name, About string
	Default     int
}

// Limits lists what Config.Limits can set.
func Limits() []Limit {
	var limits []Limit
	for _, l := range new(api.Limits).Table() {
		limits = append(limits, Limit{l.Name, l.About, l.Default})
	}
	return limits
}

// Validate returns what is wrong with a Config, without opening anything.
func (c Config) Validate() error {
	_, err := c.edge()
	return err
}

// edge checks and parses the settings of the API.
func (c Config) edge() (edge api.Config, err error) {
	for _, addr := range []string{c.Addr, c.AdminAddr} {
		if _, _, err := net.SplitHostPort(addr); addr != "" && err != nil {
			return edge, fmt.Errorf("%q isn't an address to listen on: write HOST:PORT, like 127.0.0.1:4048, or :4048 for all interfaces", addr)
		}
	}
	if c.Transport != "" && c.Transport != TransportAuto && c.Transport != TransportPlain {
		return edge, fmt.Errorf("the transport is %s or %s, not %q", TransportAuto, TransportPlain, c.Transport)
	}
	if c.Retention != 0 && c.Retention < 48*time.Hour {
		return edge, fmt.Errorf("a retention of %v is too short: a daily attempt must outlast its day, so give at least 48h", c.Retention)
	}
	if c.KeepResults < KeepForever {
		return edge, fmt.Errorf("results can't be kept for %v: give a time like 8760h, or keep them for good", c.KeepResults)
	}
	if c.PublicURL != "" {
		u, err := url.Parse(strings.TrimRight(c.PublicURL, "/"))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || *u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
			return edge, fmt.Errorf("the public URL must be a scheme and a host with no path, like https://cards.example.org, not %q", c.PublicURL)
		}
		edge.PublicURL = u
	}
	for _, proxy := range c.TrustedProxies {
		prefix, err := netip.ParsePrefix(proxy)
		if addr, notOne := netip.ParseAddr(proxy); notOne == nil {
			prefix = netip.PrefixFrom(addr, addr.BitLen())
		} else if err != nil {
			return edge, fmt.Errorf("a trusted proxy is an address or a range, like 127.0.0.1 or 10.0.0.0/8, not %q", proxy)
		}
		edge.TrustedProxies = append(edge.TrustedProxies, prefix)
	}
	if edge.OperatorToken = strings.TrimSpace(c.OperatorToken); c.OperatorToken != "" && len(edge.OperatorToken) < 16 {
		return edge, errors.New("the operator token is too easy to guess: give at least 16 characters, like those of `openssl rand -hex 16`")
	}
	edge.Limits, err = c.limits()
	return edge, err
}

func (c Config) limits() (limits api.Limits, err error) {
	table := limits.Table()
	for _, l := range table {
		*l.Value = l.Default
	}
	for name, value := range c.Limits {
		i := slices.IndexFunc(table, func(l api.Limit) bool { return l.Name == name })
		if i < 0 {
			return limits, fmt.Errorf("there is no limit named %q", name)
		}
		if least := max(table[i].Least, 1); value < least {
			return limits, fmt.Errorf("the limit %s must be at least %d, not %d", name, least, value)
		}
		*table[i].Value = value
	}
	return limits, nil
}

func (c Config) withDefaults() Config {
	c.KeepResults = cmp.Or(c.KeepResults, c.Retention, KeepForever)
	c.Addr, c.Retention = cmp.Or(c.Addr, DefaultAddr), cmp.Or(c.Retention, DefaultRetention)
	c.Logger, c.DealPool = cmp.Or(c.Logger, slog.Default()), cmp.Or(c.DealPool, DefaultDealPool)
	if c.Clock == nil {
		c.Clock = time.Now
	}
	if c.searchSeed == nil {
		c.searchSeed = deals.RandomSeed
	}
	return c
}

// defaultDataDir is where this system keeps a user's application data.
func defaultDataDir() (string, error) {
	base, err := os.UserConfigDir()
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		if base, err = os.Getenv("XDG_DATA_HOME"), nil; base == "" {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "share")
		}
	}
	if err != nil {
		return "", fmt.Errorf("there is no home folder to keep data in (%w): choose one with --data", err)
	}
	return filepath.Join(base, "fortyrace"), nil
}
