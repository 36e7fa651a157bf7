package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"fortyrace/server/internal/badjson"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// callTimeout bounds the work for one request.
const callTimeout = 20 * time.Second

// call is one HTTP request. A handler answers it, or returns an error to be answered with.
type call struct {
	*http.Request
	w   http.ResponseWriter
	api *API
	// guest and the id of their device are set behind signedIn, and by identify.
	guest  protocol.Guest
	device string
	// body has arrived before the handler runs, unless it is too large.
	body         []byte
	bodyTooLarge bool
}

// handler adapts a route's function. It bounds the work, checks the origin of any request
// that may change something, and turns a returned error into the response.
func (a *API) handler(handle func(*call) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		c := &call{Request: r, w: w, api: a}
		c.Request = r.WithContext(fair.For(ctx, fair.Caller{Address: c.address()}))
		w.Header().Set("Cache-Control", "no-store")
		err := c.receiveBody()
		if err == nil && r.Method != http.MethodGet && r.Method != http.MethodHead {
			err = c.checkOrigin()
		}
		if err == nil && panics.Catch(a.Log, "answering "+r.Pattern, func() { err = c.inTurn(handle) }) != nil {
			err = protocol.Unavailable.Errorf("The server met a bug, which is in its log. Try again in a moment.")
		}
		if err != nil {
			c.fail(err)
		}
	})
}

// statuses has the HTTP status of each refusal. Any other is 409 Conflict.
var statuses = map[protocol.Code]int{
	protocol.BadRequest:   http.StatusBadRequest,
	protocol.Unauthorized: http.StatusUnauthorized,
	protocol.Forbidden:    http.StatusForbidden,
	protocol.NotHost:      http.StatusForbidden,
	protocol.Sealed:       http.StatusForbidden,
	protocol.RoomLocked:   http.StatusForbidden,
	protocol.NotFound:     http.StatusNotFound,
	protocol.TooLarge:     http.StatusRequestEntityTooLarge,
	protocol.RateLimited:  http.StatusTooManyRequests,
	protocol.RoomDamaged:  http.StatusInternalServerError,
	protocol.Unavailable:  http.StatusServiceUnavailable,
	protocol.StoreFull:    http.StatusInsufficientStorage,
}

// fail answers with the refusal for an error, and logs the error if it is the server's fault.
func (c *call) fail(err error) {
	refusal := hub.Refusal(err)
	if !errors.Is(err, refusal) && !errors.Is(err, context.Canceled) {
		// The pattern is logged rather than the path, which may hold a room's code.
		c.api.Log.Warn("a request failed", "route", c.Pattern, "error", err)
	}
	c.api.Metrics.Refusals.WithLabelValues(string(refusal.Code)).Inc()
	status, ok := statuses[refusal.Code]
	switch {
	case !ok:
		status = http.StatusConflict
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		c.w.Header().Set("Retry-After", "2")
	case status == http.StatusUnauthorized:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	failure := protocol.Failure{Error: refusal, SignedOut: errors.Is(err, player.SignedOut), Deleted: errors.Is(err, player.Deleted)}
	_ = c.json(status, failure) // A Failure can be marshalled.
}

func (c *call) json(status int, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	c.send(status, "application/json", append(data, '\n'))
	return nil
}

// answer sends a result, unless getting it failed.
func (c *call) answer(body any, err error) error {
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, body)
}

func (c *call) send(status int, contentType string, body []byte) {
	c.w.Header().Set("Content-Type", contentType)
	c.w.WriteHeader(status)
	_, _ = c.w.Write(body) // It fails only if the caller has gone.
}

// download sends a file, whose name must hold nothing that a user wrote.
func (c *call) download(name, contentType string, body []byte) {
	c.w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
	c.send(http.StatusOK, contentType, body)
}

// downloadCSV begins the file with a byte-order mark, without which Excel misreads accents.
func (c *call) downloadCSV(name string, rows []byte) {
	c.download(name, "text/csv; charset=utf-8", append([]byte("\uFEFF"), rows...))
}

// receiveBody reads the body even if the route ignores it: until then the connection counts as idle, and may
// be closed. A body that fails to arrive is refused here, since that cancels the context which the route would need.
func (c *call) receiveBody() (err error) {
	if c.ContentLength == 0 || takesRecord(c.Pattern) {
		return nil
	}
	c.body, err = io.ReadAll(http.MaxBytesReader(c.w, c.Body, int64(c.api.Limits.BodyBytes)))
	_, c.bodyTooLarge = errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil || c.bodyTooLarge:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return protocol.BadRequest.Errorf("The request's body took too long to arrive.")
	}
	return protocol.BadRequest.Errorf("The request's body was cut short.")
}

// read decodes the JSON body. An empty body counts as {}.
func (c *call) read(into any) error {
	if c.bodyTooLarge {
		return protocol.TooLarge.Errorf("A request's body can have at most %d bytes.", c.api.Limits.BodyBytes)
	}
	body := bytes.TrimSpace(bytes.TrimPrefix(c.body, []byte("\uFEFF")))
	if len(body) == 0 {
		return nil
	}
	if err := json.Unmarshal(body, into); err != nil {
		return badjson.Explain("The body", err)
	}
	return nil
}
