// Package client talks to a Fortyrace server. Client makes HTTP calls, Conn is
// a bare socket, and Seat plays a race through dropped connections.
//
// A refusal by the server is a protocol.Error.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// maxResponse bounds a body or a frame: a replay of a hundred long games fits.
const maxResponse = 256 << 20

// Client is one guest's view of one server.
type Client struct {
	// URL is the server's, like http://localhost:4048.
	URL string
	// Guest is who the calls are made as. Register sets it; a spectator needs none.
	Guest protocol.Guest
	// HTTP is http.DefaultClient if nil.
	HTTP *http.Client
}

// Register makes a new guest, and becomes it.
func (c *Client) Register(ctx context.Context, name string) error {
	return c.Call(ctx, http.MethodPost, "/api/players", protocol.Naming{Name: name}, &c.Guest)
}

// RegisterProgram is Register for a guest who is labelled as a program wherever their name is shown.
func (c *Client) RegisterProgram(ctx context.Context, name string) error {
	return c.Call(ctx, http.MethodPost, "/api/players", protocol.NewGuest{Naming: protocol.Naming{Name: name}, Program: true}, &c.Guest)
}

// CreateRoom opens a private room, with the guest as its host.
func (c *Client) CreateRoom(ctx context.Context, choices protocol.Choices) (room protocol.Room, err error) {
	err = c.Call(ctx, http.MethodPost, "/api/rooms", choices, &room)
	return room, err
}

// Match holds a seat in a public room. An empty variant is the default one.
func (c *Client) Match(ctx context.Context, variant string) (room protocol.Room, err error) {
	err = c.Call(ctx, http.MethodPost, "/api/match", protocol.VariantChoice{Variant: variant}, &room)
	return room, err
}

// Room returns a room as it is now.
func (c *Client) Room(ctx context.Context, code string) (room protocol.Room, err error) {
	err = c.Call(ctx, http.MethodGet, "/api/rooms/"+url.PathEscape(code), nil, &room)
	return room, err
}

// Record returns a player's game in a race that is over.
func (c *Client) Record(ctx context.Context, code string, race int, player string) (engine.Record, error) {
	var text []byte
	path := fmt.Sprintf("/api/rooms/%s/races/%d/records/%s", url.PathEscape(code), race, url.PathEscape(player))
	if err := c.Call(ctx, http.MethodGet, path, nil, &text); err != nil {
		return engine.Record{}, err
	}
	return engine.ParseRecord(text)
}

// Upload enters a solo game in the guest's history, and returns its watch code. It is safe to repeat.
func (c *Client) Upload(ctx context.Context, game protocol.Upload) (code string, err error) {
	var uploaded protocol.Uploaded
	err = c.Call(ctx, http.MethodPost, "/api/me/games", game, &uploaded)
	return uploaded.Code, err
}

// Call reaches any route. It sends body as JSON unless that is nil, and decodes
// the response into result, unless that is nil or a *[]byte, which gets it as it is.
func (c *Client) Call(ctx context.Context, method, path string, body, result any) error {
	var sent []byte
	if body != nil {
		var err error
		if sent, err = json.Marshal(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.url(path), bytes.NewReader(sent))
	if err != nil {
		return err
	}
	if request.Header = c.header(); body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return failure(response)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	if raw, ok := result.(*[]byte); ok {
		*raw = data
	} else if result != nil && err == nil {
		err = json.Unmarshal(data, result)
	}
	return err
}

func (c *Client) url(path string) string { return strings.TrimRight(c.URL, "/") + path }

func (c *Client) header() http.Header {
	if c.Guest.Token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + c.Guest.Token}}
}

func failure(response *http.Response) error {
	var f protocol.Failure
	if json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&f) != nil || f.Error.Code == "" {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return f.Error
}
