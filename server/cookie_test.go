package server

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"fortyrace/server/client"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// browser is known only by its cookies, which ignore the port.
type browser struct {
	t   *testing.T
	jar http.CookieJar
}

var loopback = &url.URL{Scheme: "http", Host: "127.0.0.1"}

func newBrowser(t *testing.T) browser { return browser{t, must(cookiejar.New(nil))(t)} }

func (b browser) at(n *node) visitor {
	return visitor{&client.Client{URL: n.Local, HTTP: &http.Client{Jar: b.jar}}, b.t}
}

func (b browser) register(n *node, name string) protocol.Guest {
	return call[protocol.Guest](b.at(n), http.MethodPost, "/api/players", protocol.Naming{Name: name})
}

func (b browser) is(n *node, name string) {
	b.t.Helper()
	if me := call[protocol.Guest](b.at(n), http.MethodGet, "/api/me", nil); me.Name != name {
		b.t.Errorf("the browser is %s, want %s", me.Name, name)
	}
}

// setShared sets the one cookie that the first release knows.
func (b browser) setShared(token string) {
	b.jar.SetCookies(loopback, []*http.Cookie{{Name: "fortyrace", Value: token, Path: "/"}})
}

func (b browser) wantShared(token string) {
	b.t.Helper()
	for _, cookie := range b.jar.Cookies(loopback) {
		if cookie.Name == "fortyrace" && cookie.Value == token {
			return
		}
	}
	b.t.Errorf("the cookies are %v, want fortyrace=%s", b.jar.Cookies(loopback), token)
}

func TestTwoInstallationsOnOneHostKeepTheirGuestsApart(t *testing.T) {
	t.Parallel()
	one, two, b := embedded(t).start(), embedded(t).start(), newBrowser(t)
	ann := b.register(one, "Ann")
	b.register(two, "Ben")
	for range 2 {
		b.is(one, "Ann")
		b.is(two, "Ben")
	}
	b.wantShared(ann.Token)
}

func TestTheFirstReleasesCookieIsNeitherLostNorOverwritten(t *testing.T) {
	t.Parallel()
	issuer, other, b := embedded(t).start(), embedded(t).start(), newBrowser(t)
	token := issuer.guest("Ann").Guest.Token
	b.setShared(token)
	b.register(other, "Ben")
	b.is(other, "Ben")
	b.wantShared(token)
	b.is(issuer, "Ann")

	const ofTheRelease = "5b0c7a52-93d5-4b7e-8a43-0c1f6f1d2e3a.SECRET"
	b.setShared(ofTheRelease)
	b.is(issuer, "Ann")
	b.is(other, "Ben")
	b.wantShared(ofTheRelease)
}

func TestABrowserThatChangesItsGuestDoesSoOnEveryServerOfTheStore(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes, b := s.startSome(2), newBrowser(t)
		first, last := nodes[0], nodes[len(nodes)-1]
		b.register(first, "Ann")
		b.is(last, "Ann")
		transfer := call[protocol.Transfer](first.guest("Ben"), http.MethodPost, "/api/me/transfers", nil)
		b.wantShared(call[protocol.Guest](b.at(last), http.MethodPost, "/api/transfers", transfer).Token)
		b.is(first, "Ben")
		if cookies := b.jar.Cookies(loopback); len(cookies) != 2 {
			t.Errorf("the browser is left with %v", cookies)
		}
		// During an upgrade, a server of the first release changes only the cookie that it knows.
		b.setShared(first.guest("Cy").Guest.Token)
		b.is(last, "Cy")
		b.setShared("another installation's")
		b.is(first, "Cy")
	})
}

func TestGuestsStaySignedInWhenTheirStoreMovesOrIsMerged(t *testing.T) {
	t.Parallel()
	serve := func(config Config) *node {
		return (&site{t: t, open: func() store.Store { return must(openStore(t.Context(), config.withDefaults()))(t) }}).start()
	}
	from, to, b := Config{DataDir: t.TempDir()}, Config{DataDir: t.TempDir()}, newBrowser(t)
	b.setShared("another installation's")
	old, used := serve(from), serve(to)
	b.register(old, "Ann")
	used.guest("Ben")
	old.stop()
	used.stop()
	var file bytes.Buffer
	must(Export(t.Context(), from, &file))(t)
	must(Import(t.Context(), to, bytes.NewReader(file.Bytes()), true))(t)
	b.is(serve(to), "Ann")
}

// listsFail is a store that fails to read several guests at once, on demand.
type listsFail struct {
	store.Store
	failing *atomic.Bool
}

func (l listsFail) GetAll(ctx context.Context, keys []string) ([][]byte, error) {
	if l.failing.Load() && len(keys) > 0 && strings.HasPrefix(keys[0], "player/") {
		return nil, errors.New("no answer")
	}
	return l.Store.GetAll(ctx, keys)
}

// The page takes "unauthorized" as its cue to make a new guest.
func TestAStoreThatFailsDoesNotMakeABrowserAStranger(t *testing.T) {
	t.Parallel()
	s, b, failing := embedded(t), newBrowser(t), new(atomic.Bool)
	open := s.open
	s.open = func() store.Store { return listsFail{open(), failing} }
	n := s.start()
	b.register(embedded(t).start(), "Ann")
	b.register(n, "Ben")
	failing.Store(true)
	wantRefusal(t, b.at(n).Call(t.Context(), http.MethodGet, "/api/me", nil, nil), protocol.Unavailable)
	failing.Store(false)
	b.is(n, "Ben")
}
