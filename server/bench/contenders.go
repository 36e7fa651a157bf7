package main

import (
	"errors"
	"net/http"
	"os"
	"slices"
	"strings"

	"fortyrace/internal/load"
	"fortyrace/server/bench/centrifuge"
	"fortyrace/server/bench/colyseus"
	"fortyrace/server/bench/floor"
)

// contender is a server to measure.
type contender struct {
	name, title string
	usesRedis   bool
	// command returns the environment and the command line that start it.
	command func(site) (env, argv []string)
	target  func(url string, client *http.Client) load.Target
}

// site is what one run of a contender is given.
type site struct {
	binary, dir, port, redisURL string
	// workload is the kind, whatever its size.
	workload string
	// flags are more of Fortyrace's.
	flags []string
	// descriptors, unless 0, is the server's limit of open files.
	descriptors int
}

var contenders = []contender{
	{"redis", "Fortyrace + Redis", true, serveFortyrace, fortyraceTarget},
	{"embedded", "Fortyrace, embedded", false, serveFortyrace, fortyraceTarget},
	{"release", "release + Redis", true, serveFortyrace, fortyraceTarget},
	{"release-embedded", "release, embedded", false, serveFortyrace, fortyraceTarget},
	{"floor", "floor", false, asPeer("floor"), func(url string, c *http.Client) load.Target { return floor.Target{URL: url, HTTP: c} }},
	{"centrifuge", "Centrifuge + Redis", true, asPeer("centrifuge"), func(url string, c *http.Client) load.Target { return centrifuge.Target{URL: url, HTTP: c} }},
	{
		"colyseus", "Colyseus", false,
		func(s site) (_, _ []string) {
			return []string{"NODE_ENV=production"}, []string{"node", "colyseus/server.ts", s.port}
		},
		func(url string, c *http.Client) load.Target { return colyseus.Target{URL: url, HTTP: c} },
	},
}

func contenderName(c contender) string { return c.name }

// isRelease reports whether it is Fortyrace as built from the revision in -release.
func (c contender) isRelease() bool { return strings.HasPrefix(c.name, "release") }

func (c contender) isFortyrace() bool {
	return c.name == "redis" || c.name == "embedded" || c.isRelease()
}

// chooseContenders gives all that can be built if no names are given.
func chooseContenders(names string, hasRelease bool) ([]contender, error) {
	cs, err := choose(contenders, names, contenderName)
	switch {
	case hasRelease:
		return cs, err
	case names != "" && slices.ContainsFunc(cs, contender.isRelease):
		return nil, errors.New("say which git revision is the release, with -release")
	}
	return slices.DeleteFunc(slices.Clone(cs), contender.isRelease), err
}

// serveFortyrace leaves every setting at its default but for the pool of proven deals, whose filling is no cost of a move.
func serveFortyrace(s site) (env, argv []string) {
	store := []string{"--data", s.dataDir()}
	if s.redisURL != "" {
		store = []string{"--redis", s.redisURL}
	}
	return nil, slices.Concat([]string{s.binary, "serve", "--addr", loopback(s.port), "--deal-pool", "0"}, store, s.flags)
}

func fortyraceTarget(url string, c *http.Client) load.Target {
	return load.Fortyrace{URL: url, HTTP: c}
}

// peerVariable makes this program one of the peers that are written in Go, in a process of its own.
const peerVariable = "FORTYRACE_BENCH_PEER"

func asPeer(name string) func(site) (env, argv []string) {
	return func(s site) (env, argv []string) {
		return []string{peerVariable + "=" + name}, []string{"/proc/self/exe", s.port, s.redisURL, s.workload}
	}
}

// serveIfPeer never returns in a process that asPeer started.
func serveIfPeer() {
	var (
		handler http.Handler
		err     error
	)
	switch os.Getenv(peerVariable) {
	case "floor":
		handler = floor.Handler()
	case "centrifuge":
		handler, err = centrifuge.Handler(os.Args[2], os.Args[3])
	default:
		return
	}
	if err == nil {
		err = http.ListenAndServe(loopback(os.Args[1]), handler)
	}
	fail(err)
}
