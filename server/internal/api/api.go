// Package api is the server's HTTP side: its routes, who may call them, and how often.
// It hands a request for a WebSocket, once admitted, to package socket.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/account"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/group"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/night"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/socket"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/upload"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

// Config is what the API is handed.
type Config struct {
	Hub   *hub.Hub
	Lobby *lobby.Lobby
	// Poller is the one that the hub was handed. Close closes it.
	Poller     socket.Poller
	Guests     player.Guests
	Archive    archive.Archive
	Advisor    *advice.Advisor
	Daily      *challenge.Daily
	Challenges *challenge.Challenges
	Groups     group.Groups
	Nights     *night.Nights
	Accounts   *account.Accounts
	Uploads    upload.Uploads
	Stock      *deals.Stock
	Clock      *clock.Clock
	Log        *slog.Logger
	Metrics    *metrics.Metrics
	Limits     Limits
	// Cores and Rooms are the ones that the hub was handed.
	Cores fair.Cores
	Rooms ratelimit.Quota

	Version string
	// PublicURL is the address that people reach the server at, if it was told.
	PublicURL *url.URL
	// NetworkURL is the address for friends on the same network, if there is one.
	NetworkURL     string
	TrustedProxies []netip.Prefix
	// OperatorToken turns the operator's routes on.
	OperatorToken string
}

// API is an http.Handler.
type API struct {
	Config
	mux      *http.ServeMux
	rates    rates
	queues   queues
	sockets  *socket.Server
	draining atomic.Bool
}

// New returns an API, which is to be closed after its hub.
func New(config Config) *API {
	a := &API{Config: config, mux: http.NewServeMux(), rates: newRates(config.Limits), queues: newQueues()}
	a.sockets = socket.NewServer(socket.Config{
		Hub: a.Hub, Poller: a.Poller, Guests: a.Guests, Clock: a.Clock, Log: a.Log, Metrics: a.Metrics,
		Limits: a.Limits.Limits, Talk: a.rates.talk, Commands: a.rates.commands,
	})
	for pattern, handle := range map[string]func(*call) error{
		"GET /healthz":    a.checkHealth,
		"GET /readyz":     a.checkReadiness,
		"GET /api/server": a.describe,

		"POST /api/players":      a.createGuest,
		"GET /api/me":            droppingDeleted(a.signedIn(a.me)),
		"PATCH /api/me":          a.signedIn(a.rename),
		"GET /api/me/games":      a.signedIn(a.games),
		"GET /api/me/games.csv":  a.signedIn(a.gamesCSV),
		"GET /api/me/summary":    a.signedIn(a.summary),
		"GET /api/me/waiting":    a.signedIn(a.waiting),
		"GET /api/me/rivals":     a.signedIn(a.rivals),
		"GET /api/me/slips":      a.signedIn(a.slips),
		"GET /api/me/races":      a.signedIn(a.recentRaces),
		"GET /api/me/statistics": a.signedIn(a.statistics),
		"POST /api/me/transfers": a.signedIn(a.offerTransfer),
		"POST /api/transfers":    a.redeemTransfer,

		"GET /api/me/account":               a.signedIn(a.showAccount),
		"POST /api/me/recovery":             a.signedIn(a.newRecovery),
		"DELETE /api/me/recovery":           a.signedIn(a.removeRecovery),
		"POST /api/recoveries":              a.redeemRecovery,
		"POST /api/me/passkeys/challenges":  a.signedIn(atSite(a.newPasskeyChallenge)),
		"POST /api/me/passkeys":             a.signedIn(atSite(a.addPasskey)),
		"DELETE /api/me/passkeys/{passkey}": a.signedIn(a.removePasskey),
		"POST /api/passkeys/challenges":     atSite(a.signInChallenge),
		"POST /api/passkeys/sign-ins":       atSite(a.usePasskey),
		"DELETE /api/me/devices":            a.signedIn(a.signOutOthers),
		"DELETE /api/me/devices/{device}":   a.signedIn(a.signOutDevice),

		"GET /api/me/merges":             a.signedIn(a.mergeOffers),
		"POST /api/me/merges":            a.signedIn(a.merge),
		"DELETE /api/me/merges/{player}": a.signedIn(a.declineMerge),

		"GET /api/me/export": a.signedIn(a.exportMe),
		"DELETE /api/me":     a.signedIn(a.deleteMe),
		"GET /api/keeping":   a.keeping,

		uploadRoute:       a.signedIn(a.uploadGame),
		"POST /api/seeds": a.seeds,

		soloHintRoute:     a.soloHint,
		soloOutlookRoute:  a.soloOutlook,
		soloSolutionRoute: a.soloSolution,

		"GET /api/rooms":                  a.publicRooms,
		"POST /api/rooms":                 a.signedIn(a.createRoom),
		"POST /api/match":                 a.signedIn(a.match),
		"GET /api/rooms/{code}":           a.room,
		"GET /api/rooms/{code}/admission": a.admission,
		"GET /ws/{code}":                  a.connect,

		"GET /api/rooms/{code}/races/{n}":                  a.race,
		"GET /api/rooms/{code}/races/{n}/replay":           a.replay,
		"GET /api/rooms/{code}/races/{n}/results.csv":      a.resultsCSV,
		"GET /api/rooms/{code}/races/{n}/records/{player}": a.record,

		"POST /api/rooms/{code}/hint":                       a.signedIn(a.hint),
		"POST /api/rooms/{code}/outlook":                    a.signedIn(a.outlook),
		"POST /api/rooms/{code}/races/{n}/solution":         a.solution,
		"POST /api/rooms/{code}/races/{n}/reviews/{player}": a.review,

		"GET /api/daily":                                 a.describeDay,
		"POST /api/daily/attempts":                       a.signedIn(a.startAttempt),
		"POST /api/daily/practice":                       a.signedIn(a.startPractice),
		"GET /api/daily/runs/{player}":                   a.dailyRun,
		"GET /api/daily/calendar":                        a.signedIn(a.calendar),
		"GET /api/daily/groups":                          a.signedIn(a.ownGroups),
		"POST /api/daily/groups":                         a.signedIn(a.createGroup),
		"GET /api/daily/groups/{id}":                     a.groupTables,
		"POST /api/daily/groups/{id}/members":            a.signedIn(a.joinGroup),
		"DELETE /api/daily/groups/{id}/members/{player}": a.signedIn(a.leaveGroup),
		"DELETE /api/daily/groups/{id}/removed/{player}": a.signedIn(a.liftRemoval),
		"POST /api/operator/strikes":                     a.operatorOnly(a.strike),

		"GET /api/groups/{id}":                          a.club,
		"PATCH /api/groups/{id}":                        a.signedIn(a.renameGroup),
		"POST /api/groups/{id}/invitation":              a.signedIn(a.replaceLink),
		"POST /api/groups/{id}/organisers/{player}":     a.signedIn(a.setOrganiser),
		"DELETE /api/groups/{id}/organisers/{player}":   a.signedIn(a.setOrganiser),
		"GET /api/groups/{id}/events":                   a.groupEvents,
		"DELETE /api/groups/{id}/events/{kind}/{event}": a.signedIn(a.removeGroupEvent),
		"GET /api/groups/{id}/seasons":                  a.groupSeasons,
		"POST /api/groups/{id}/seasons":                 a.signedIn(a.startSeason),
		"GET /api/seasons/{id}":                         a.season,
		"PATCH /api/seasons/{id}":                       a.signedIn(a.changeSeason),
		"DELETE /api/seasons/{id}":                      a.signedIn(a.cancelSeason),
		"GET /g":                                        a.groupPage,
		"GET /g/{id}":                                   a.groupPage,
		"GET /g/{id}/{rest...}":                         a.groupPage,
		"GET /seasons/{id}":                             a.groupPage,

		"POST /api/nights":                    a.signedIn(a.createNight),
		"GET /api/nights/{code}":              a.night,
		"GET /api/nights/{code}/calendar.ics": a.nightCalendar,
		"GET /nights/new":                     a.page,
		"GET /n/{code}":                       a.nightPage,

		"POST /api/challenges":                             a.signedIn(a.createChallenge),
		"GET /api/challenges":                              a.signedIn(a.ownChallenges),
		"GET /api/challenges/{id}":                         a.challenge,
		"PATCH /api/challenges/{id}":                       a.signedIn(a.setClosing),
		"POST /api/challenges/{id}/again":                  a.signedIn(a.runAgain),
		"GET /api/challenges/{id}/table.csv":               a.challengeCSV,
		"DELETE /api/challenges/{id}/entries/{player}":     a.signedIn(a.removeEntry),
		"POST /api/challenges/{id}/deals/{n}/attempts":     a.signedIn(a.startChallengeAttempt),
		"GET /api/challenges/{id}/deals/{n}/runs/{player}": a.challengeRun,

		"GET /{$}":                               a.page,
		"GET /rules":                             a.page,
		"GET /learn":                             a.page,
		"GET /strategy":                          a.page,
		"GET /me":                                a.page,
		"GET /me/account":                        a.page,
		"GET /privacy":                           a.page,
		"GET /daily":                             a.dailyPage,
		"GET /daily/{rest...}":                   a.dailyPage,
		"GET /c":                                 a.page,
		"GET /c/new":                             a.page,
		"GET /c/{id}":                            a.challengePage,
		"GET /c/{id}/deals/{n}/runs/{player}":    a.challengePage,
		"GET /r/{code}":                          a.roomPage,
		"GET /r/{code}/{$}":                      a.roomPage,
		"GET /r/{code}/watch":                    a.roomPage,
		"GET /r/{code}/overlay":                  a.roomPage,
		"GET /r/{code}/stage":                    a.roomPage,
		"GET /r/{code}/races/{n}/stage":          a.racePage,
		"GET /r/{code}/races/{n}":                a.racePage,
		"GET /r/{code}/races/{n}/ghost/{player}": a.racePage,

		"/": a.noRoute,
	} {
		a.mux.Handle(pattern, a.handler(handle))
	}
	assets := web.Assets()
	for _, pattern := range []string{"GET /static/", "GET /sw.js", "GET /manifest.webmanifest", "GET /favicon.ico"} {
		a.mux.Handle(pattern, assets)
	}
	return a
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// dataSecurityPolicy is for answers that are never pages, and so may load nothing at all.
const dataSecurityPolicy = "default-src 'none'; frame-ancestors 'none'"

// ServeHTTP sets the security headers and the deadline for a body, and routes the request.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	if strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/static/") {
		h.Set("Content-Security-Policy", dataSecurityPolicy)
	} else {
		h.Set("Content-Security-Policy", contentSecurityPolicy)
	}
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	if r.ContentLength != 0 {
		// The HTTP server lifts the deadline itself once the body has been read.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Duration(a.Limits.HeaderSeconds) * time.Second))
	}
	a.mux.ServeHTTP(w, r)
}

// Drain fails readiness, so that a load balancer looks elsewhere.
func (a *API) Drain() { a.draining.Store(true) }

// Close tells any socket still open to come back, and waits for them all to go.
func (a *API) Close() { a.sockets.Close() }

func (a *API) checkHealth(c *call) error { return c.json(http.StatusOK, map[string]bool{"ok": true}) }

// checkReadiness fails while the server drains, or can't reach its store.
func (a *API) checkReadiness(c *call) error {
	if a.draining.Load() {
		return socket.ErrShuttingDown
	}
	ctx, cancel := context.WithTimeout(c.Context(), 2*time.Second)
	defer cancel()
	if _, err := a.Hub.Store.Now(ctx); err != nil {
		return err
	}
	if st, ok := a.Hub.Store.(store.Readiness); ok && st.Ready(ctx) != nil {
		return protocol.Unavailable.Errorf("The server's storage is full, damaged or out of reach, so races can't be played. Its log says more.")
	}
	return a.checkHealth(c)
}

// noRoute answers a request that matches no route: with 405 if another method would
// match, and otherwise with 404, which is a page where a person may have typed the address.
func (a *API) noRoute(c *call) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		probe := &http.Request{Method: method, Host: c.Host, URL: c.URL}
		if _, pattern := a.mux.Handler(probe); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	switch {
	case allowed != nil:
		c.w.Header().Set("Allow", strings.Join(allowed, ", "))
		refusal := protocol.Error{Code: protocol.BadRequest, Message: "That address takes " + strings.Join(allowed, " or ") + "."}
		return c.json(http.StatusMethodNotAllowed, protocol.Failure{Error: refusal})
	case c.Method != http.MethodGet || strings.HasPrefix(c.URL.Path, "/api/") || strings.HasPrefix(c.URL.Path, "/ws"):
		return protocol.NotFound.Errorf("There is no such route.")
	}
	return a.showPage(c, http.StatusNotFound, web.Preview{})
}
