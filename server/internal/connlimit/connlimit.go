// Package connlimit bounds an HTTP server's connections, for each address and in all.
//
// Past a limit it closes the connections that have kept the server waiting longest: for a request, for the
// rest of one, or to take a response. One whose request is being worked on is never closed. A connection
// that holds much memory counts as several, and one that has been hijacked counts no longer.
package connlimit

import (
	"context"
	"io"
	"net"
	"net/http"

	"fortyrace/server/internal/quota"
)

// Config is what Serve is handed.
type Config struct {
	Total, PerAddress int
	// PeerKey returns the address that a connection counts against between requests, and RequestKey the one during a request.
	PeerKey    func(net.Addr) string
	RequestKey func(*http.Request) string
	// Refusal is a whole response, for a new connection that finds all the others being worked on.
	Refusal []byte
}

type connKey struct{}

// Serve is the server's Serve, within limits. It wraps the server's Handler, and sets its ConnContext and ConnState.
// A handler that hijacks a connection can get the bare one from its method NetConn.
func Serve(server *http.Server, inner net.Listener, config Config) error {
	handler := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := r.Context().Value(connKey{}).(*conn)
		c.beginRequest(config.RequestKey(r), r.ContentLength >= 0)
		defer c.renew()
		if r.ContentLength == 0 {
			c.protect()
		} else {
			r = r.WithContext(r.Context()) // The server needs its own copy to keep its own Body.
			r.Body = body{r.Body, c}
		}
		handler.ServeHTTP(w, r)
	})
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		switch state {
		case http.StateIdle:
			c.(*conn).endRequest()
		case http.StateHijacked:
			c.(*conn).release()
		}
	}
	return server.Serve(&listener{inner, config, quota.New(config.Total), quota.New(config.PerAddress)})
}

// body protects its connection once it has all arrived.
type body struct {
	io.ReadCloser
	conn *conn
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		b.conn.protect()
	}
	return n, err
}

type listener struct {
	net.Listener
	Config
	total, byAddress *quota.Quota
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		bare, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if c := l.admit(bare); c != nil {
			return c, nil
		}
		_, _ = bare.Write(l.Refusal) // A new connection takes this much without waiting.
		bare.Close()
	}
}
