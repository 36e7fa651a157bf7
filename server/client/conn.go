package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/coder/websocket"

	"fortyrace/server/protocol"
)

// Conn is one socket to a room. Next must be called for it to answer the
// server's pings, by one goroutine at a time. A context that ends during Send
// or Next closes it.
type Conn struct {
	// Welcome is the socket's first message.
	Welcome protocol.Welcome
	ws      *websocket.Conn
}

// Dial takes a seat in a room, or resumes it.
func (c *Client) Dial(ctx context.Context, code string) (*Conn, error) { return c.dial(ctx, code, "") }

// Watch joins a room as a spectator.
func (c *Client) Watch(ctx context.Context, code string) (*Conn, error) {
	return c.dial(ctx, code, "?role=spectator")
}

func (c *Client) dial(ctx context.Context, code, query string) (*Conn, error) {
	options := &websocket.DialOptions{HTTPClient: c.HTTP, HTTPHeader: c.header()}
	ws, response, err := websocket.Dial(ctx, c.url("/ws/"+url.PathEscape(code)+query), options) //nolint:bodyclose // Dial closes it.
	if err != nil {
		if response != nil && response.StatusCode >= http.StatusBadRequest {
			return nil, failure(response)
		}
		return nil, err
	}
	ws.SetReadLimit(maxResponse)
	conn := &Conn{ws: ws}
	first, err := conn.Next(ctx)
	switch first := first.(type) {
	case protocol.Welcome:
		conn.Welcome = first
		return conn, nil
	case protocol.Error:
		err = first
	case protocol.Event:
		err = fmt.Errorf("the server began with %q, not a welcome", first.Type())
	}
	conn.Close()
	return nil, err
}

// Send writes a command. Its reply, if it has one, comes from Next.
func (c *Conn) Send(ctx context.Context, command protocol.Command) error {
	return c.ws.Write(ctx, websocket.MessageText, protocol.Encode(command))
}

// Next returns the next event of a type that this version knows.
func (c *Conn) Next(ctx context.Context) (protocol.Event, error) {
	for {
		_, frame, err := c.ws.Read(ctx)
		if err != nil {
			return nil, err
		}
		if event, err := protocol.DecodeEvent(frame); !errors.Is(err, protocol.ErrUnknownType) {
			return event, err
		}
	}
}

// Close drops the connection. The seat stays the player's.
func (c *Conn) Close() { _ = c.ws.CloseNow() }

// CloseCode returns the code that the server closed a socket with, or -1 if err isn't that.
func CloseCode(err error) int { return int(websocket.CloseStatus(err)) }
