package api

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/socket"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

func (a *API) describe(c *call) error {
	server := protocol.Server{
		Version: a.Version, Build: web.Build(), Variants: engine.Variants(), Reactions: socket.Reactions,
		SuggestedName: player.SuggestName(), RetentionDays: int(a.Hub.Retention / (24 * time.Hour)),
	}
	if a.PublicURL != nil {
		server.InviteURL = a.PublicURL.String()
	} else if c.onThisMachine() {
		server.InviteURL = a.NetworkURL
	}
	return c.json(http.StatusOK, server)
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
		Title:       "The daily deal · Fortyrace",
		Description: "One winnable deal of Forty and Eight a day, the same for everybody. One attempt, against the clock.",
	})
}

// roomPage names the game, for the preview that chat apps show of a link.
// The page itself explains a room that can't be had.
func (a *API) roomPage(c *call) error {
	f, err := c.find(c.PathValue("code"))
	if errors.Is(err, race.ErrNoRoom) {
		return a.showPage(c, http.StatusNotFound, web.Preview{})
	} else if err != nil {
		return a.page(c)
	}
	game := f.Variant.Name
	if f.Variant.ID == engine.Custom {
		game = "custom solitaire"
	}
	preview := web.Preview{Title: "Watch a race of " + game, Description: "Everyone plays the same deal. See who clears it first."}
	switch host := f.Member(f.Host); {
	case c.PathValue("player") != "":
		preview = web.Preview{Title: "Race my ghost at " + game, Description: "Play the same deal against a recorded run."}
	case c.PathValue("n") != "":
		preview = web.Preview{Title: "A race of " + game, Description: "The results, and every game move by move."}
	case host != nil && !f.at.ByWatchCode && !strings.HasSuffix(c.Pattern, "/watch"):
		preview.Title = fmt.Sprintf("Race %s at %s", host.Name, game)
		preview.Description = "Everyone plays the same deal. Take a seat: there is nothing to sign up for or install."
	}
	preview.Title += " · Fortyrace"
	return a.showPage(c, http.StatusOK, preview)
}
