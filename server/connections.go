package server

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"fortyrace/server/internal/api"
	"fortyrace/server/internal/connlimit"
	"fortyrace/server/protocol"
)

const (
	// reservedDescriptors are kept for the store, the listeners and the admin address, or else a quarter if that is fewer.
	reservedDescriptors = 512
	adminConnections    = 16
)

// fitDescriptors lowers the limits on connections and sockets until together they leave the process descriptors
// for its own use, and no address can take all of either kind. Zero descriptors stands for no limit.
func fitDescriptors(l *api.Limits, descriptors int) {
	if descriptors > 0 {
		l.Connections = max(1, min(l.Connections, descriptors/4))
		l.Sockets = max(1, descriptors-min(reservedDescriptors, descriptors/4)-l.Connections)
		l.SocketsPerAddress = max(1, min(l.SocketsPerAddress, l.Sockets*7/8))
	}
	l.ConnectionsPerAddress = max(1, min(l.ConnectionsPerAddress, l.Connections*3/4))
}

func newHTTPServer(handler http.Handler, limits api.Limits, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: time.Duration(limits.HeaderSeconds) * time.Second, IdleTimeout: 2 * time.Minute,
	}
}

// serveWithin serves at most total connections, and perAddress from one address as the API counts them.
func serveWithin(server *http.Server, listener net.Listener, a *api.API, total, perAddress int) error {
	refusal := protocol.Unavailable.Errorf("The server is working on too many requests at once. Try again in a moment.")
	body, _ := json.Marshal(protocol.Failure{Error: refusal}) // A Failure can be marshalled.
	return connlimit.Serve(server, listener, connlimit.Config{
		Total: total, PerAddress: perAddress, PeerKey: a.PeerKey, RequestKey: a.AddressKey,
		Refusal: fmt.Appendf(nil, "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 2\r\n"+
			"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body),
	})
}
