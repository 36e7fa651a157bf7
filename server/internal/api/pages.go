package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/internal/httpgzip"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/socket"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

func (a *API) describe(c *call) error {
	server := protocol.Server{
		Version: a.Version, Build: web.Build(), Variants: engine.Variants(), DailyVariants: engine.DailyVariants(),
		Reactions: socket.Reactions, SuggestedName: player.SuggestName(), RetentionDays: int(a.Hub.Retention / (24 * time.Hour)),
		KeepResultsSeconds: int64(math.Ceil(a.Archive.Keep.Seconds())),
	}
	if a.PublicURL != nil {
		server.InviteURL = a.PublicURL.String()
	} else if c.onThisMachine() {
		server.InviteURL = a.NetworkURL
	}
	// Every first visit fetches this, and its lists of games shrink to a fraction.
	c.w.Header().Set("Content-Type", "application/json")
	httpgzip.Respond(c.w, c.Request, http.StatusOK, func(body io.Writer) {
		_ = json.NewEncoder(body).Encode(server) // It fails only if the caller has gone.
	})
	return nil
}

// onThisMachine is false through a proxy or a container's port, whose network address isn't ours.
func (c *call) onThisMachine() bool {
	host := (&url.URL{Host: c.Host}).Hostname()
	local := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() || net.ParseIP(host).IsUnspecified()
	return local && c.remote().IsLoopback() && c.Header.Get("X-Forwarded-For") == ""
}

func (a *API) showPage(c *call, status int, preview web.Preview) error {
	preview.Origin = c.origin()
	preview.URL = preview.Origin + c.URL.EscapedPath()
	c.w.Header().Del("Cache-Control")
	web.Page(c.w, c.Request, status, preview)
	return nil
}

func (a *API) page(c *call) error { return a.showPage(c, http.StatusOK, web.Preview{}) }

func (a *API) dailyPage(c *call) error {
	return a.showPage(c, http.StatusOK, web.Preview{
		Title:       "The daily deal" + titleSuffix,
		Description: "One winnable deal of Forty and Eight a day, the same for everybody. One attempt, against the clock.",
	})
}

// roomPage names the game, for the preview that chat apps show of a link.
func (a *API) roomPage(c *call) error {
	room, err := c.findRoom(c.PathValue("code"))
	if err != nil {
		return a.pageOfMissing(c, err)
	}
	game := gameName(room.Variant)
	preview := web.Preview{Title: "Watch a race of " + game, Description: "Everyone plays the same deal. See who clears it first."}
	if room.Challenge.ID != "" {
		preview = web.Preview{Title: "A challenge at " + game, Description: "See how this game went, and try the same deal yourself."}
	} else if room.SealedUntil != 0 {
		preview = web.Preview{Title: "A daily deal of " + game, Description: "See how this game went, and play today's deal yourself."}
	} else if room.Night != nil {
		preview = web.Preview{Title: room.Night.Plan.Name, Description: "A match night of " + game + ". Open the link for the time where you are."}
	} else if host := room.Member(cmp.Or(room.StandInFor(), room.Host)); host != nil && seatRefusal(room, "") == nil && !strings.HasSuffix(c.Pattern, "/watch") && !strings.HasSuffix(c.Pattern, "/stage") {
		preview.Title = fmt.Sprintf("Race %s at %s", host.Name, game)
		preview.Description = "Everyone plays the same deal. Take a seat: there is nothing to sign up for or install."
	}
	preview.Title += titleSuffix
	return a.showPage(c, http.StatusOK, preview)
}

// racePage is roomPage for one race, which outlasts its room.
func (a *API) racePage(c *call) error {
	f, err := c.findRace(c.PathValue("code"), c.raceNumber(), archive.NoGames)
	if err != nil {
		return a.pageOfMissing(c, err)
	}
	game := gameName(f.Variant())
	preview := web.Preview{Title: "A race of " + game, Description: "The results, and every game move by move."}
	if c.PathValue("player") != "" {
		preview = web.Preview{Title: "Race my ghost at " + game, Description: "Play the same deal against a recorded run."}
	}
	preview.Title += titleSuffix
	return a.showPage(c, http.StatusOK, preview)
}

// pageOfMissing leaves it to the page to explain a room or a race that can't be had.
func (a *API) pageOfMissing(c *call, cause error) error {
	if hub.Refusal(cause).Code == protocol.NotFound {
		return a.showPage(c, http.StatusNotFound, web.Preview{})
	}
	return a.page(c)
}

const titleSuffix = " · Fortyrace"

func gameName(v engine.Variant) string {
	if v.ID == engine.Custom {
		return "custom solitaire"
	}
	return v.Name
}
