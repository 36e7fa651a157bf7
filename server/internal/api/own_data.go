package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// exportTimeout is long enough for years of games to reach a phone.
const exportTimeout = 10 * time.Minute

func (a *API) keeping(c *call) error {
	seconds := func(d time.Duration) int64 { return int64(math.Ceil(d.Seconds())) }
	return c.json(http.StatusOK, protocol.Keeping{
		GuestSeconds: seconds(player.Keep), ResultSeconds: seconds(a.Archive.Keep),
		RoomSeconds: seconds(a.Hub.Retention), LogSeconds: seconds(min(race.LogGrace, a.Hub.Retention)),
	})
}

func (a *API) deleteMe(c *call) error {
	if meant := c.URL.Query().Get("player"); meant != "" && meant != c.guest.ID {
		return protocol.Forbidden.Errorf("This device has become another player since the page was opened, so nobody was deleted. Reload the page.")
	}
	token := c.token()
	person, err := a.Accounts.Erase(c.Context(), c.guest.ID)
	if err != nil {
		return err
	}
	a.sockets.CloseSignedOut(person.IDs())
	c.dropToken(token)
	return c.json(http.StatusOK, protocol.Deleted{ID: person.ID})
}

// droppingDeleted clears a deleted player's cookie. It is for the route that every page asks first, whose answer is sure to be heeded.
func droppingDeleted(handle func(*call) error) func(*call) error {
	return func(c *call) error {
		err := handle(c)
		if errors.Is(err, player.Deleted) {
			c.dropToken(c.token())
		}
		return err
	}
}

func (a *API) exportMe(c *call) error {
	if err := a.rates.exports.Spend(c.guest.ID); err != nil {
		return err
	}
	return c.queueFor(a.queues.exports, func() error {
		file := &exportFile{c: c, until: time.Now().Add(exportTimeout)}
		ctx, cancel := context.WithDeadline(context.WithoutCancel(c.Context()), file.until)
		defer cancel()
		err := a.Accounts.Export(ctx, c.guest.ID, a.Cores, file)
		if err == nil || !file.begun {
			return err
		}
		// The status has been sent. Breaking the connection keeps half a file from passing for a whole one.
		a.Log.Info("an export was cut short", "error", err)
		_ = http.NewResponseController(c.w).SetWriteDeadline(time.Unix(1, 0))
		return nil
	})
}

// exportFile sends its headers with the first bytes, so that until then a failure can still be answered as one.
type exportFile struct {
	c     *call
	until time.Time
	begun bool
}

func (f *exportFile) Write(part []byte) (int, error) {
	if !f.begun {
		f.begun = true
		f.c.download(fmt.Sprintf("fortyrace-%s.json", time.UnixMilli(f.c.api.Clock.Now()).UTC().Format(time.DateOnly)), "application/json", nil)
	}
	if err := f.c.sendSteadily(bytes.NewBuffer(part), f.until); err != nil {
		return 0, err
	}
	return len(part), nil
}
