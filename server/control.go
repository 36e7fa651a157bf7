package server

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"fortyrace/server/internal/account"
	"fortyrace/server/internal/api"
	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	"fortyrace/server/protocol"
)

// A server holds its embedded store alone, so the operator's commands ask it to do their work. It listens for
// them on a loopback port, and answers only to a token that it writes in the data folder. A Unix socket
// would need a short path, a file system that has sockets, and a sandbox that allows them.
const (
	controlFile = "control.json"
	// controlReadTimeout bounds a request, and so how long a caller without the token keeps a connection.
	controlReadTimeout = 5 * time.Second
	// exportStall is how long an export may read nothing before it is dropped.
	exportStall = 2 * time.Minute
)

// controlAddress is what controlFile holds.
type controlAddress struct {
	Port  int    `json:"port"`
	Token string `json:"token"`
}

// controlReply is the last part of a multipart answer. An export's backup is the part before it.
type controlReply struct {
	Message  string        `json:"message,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Error    string        `json:"error,omitempty"`
	Code     protocol.Code `json:"code,omitempty"`
}

// serveControl does nothing for a store that commands can open for themselves.
// If it fails, the server is still of use to players, so it only warns.
func serveControl(st store.Store, edge api.Config) (stop func()) {
	embedded, ok := st.(*bolt.Store)
	if !ok {
		return func() {}
	}
	path, token, log := filepath.Join(embedded.Dir(), controlFile), rand.Text(), edge.Log
	listener, err := listenForControl(path, token)
	if err != nil {
		log.Warn("export, strike and player will need this server to be stopped", "error", err)
		return func() {}
	}
	c, mux := control{embedded, edge.Daily, edge.Accounts, edge.Cores, log, token}, http.NewServeMux()
	mux.Handle("POST /export", c.handler(c.export))
	mux.Handle("POST /strike", c.handler(c.strike))
	mux.Handle("POST /export-player", c.handler(c.exportPlayer))
	mux.Handle("POST /delete-player", c.handler(c.deletePlayer))
	server := &http.Server{
		Handler: mux, ReadTimeout: controlReadTimeout, MaxHeaderBytes: 4 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.SetKeepAlivesEnabled(false)
	go server.Serve(listener) //nolint:errcheck // It ends when it is closed.
	return func() {
		os.Remove(path)
		server.Close()
	}
}

func listenForControl(path, token string) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	content, _ := json.Marshal(controlAddress{listener.Addr().(*net.TCPAddr).Port, token}) // It has only plain fields.
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

type control struct {
	store    *bolt.Store
	daily    *challenge.Daily
	accounts *account.Accounts
	cores    fair.Cores
	log      *slog.Logger
	token    string
}

func (c control) handler(do func(*http.Request, io.Writer) (controlReply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+c.token)) != 1 {
			http.Error(w, "This needs the token in the data folder's "+controlFile+".", http.StatusUnauthorized)
			return
		}
		parts := multipart.NewWriter(stallWriter{w})
		w.Header().Set("Content-Type", parts.FormDataContentType())
		// If a write fails, the caller has gone, and there is nobody to tell.
		output, err := parts.CreateFormField("output")
		if err != nil {
			return
		}
		reply, err := do(r, output)
		if err != nil {
			c.log.Warn("an operator's command failed", "command", r.URL.Path[1:], "error", err)
			reply.Error = err.Error()
			if refused := refusal.In(err); refused != nil {
				reply.Code = refused.Code
			}
		}
		if last, err := parts.CreateFormField("reply"); err == nil && json.NewEncoder(last).Encode(reply) == nil {
			parts.Close()
		}
	}
}

func (c control) export(r *http.Request, output io.Writer) (controlReply, error) {
	held, err := backup.Export(r.Context(), c.store, output)
	if err == nil {
		c.log.Info("the operator exported a backup", "held", describe(held))
	}
	return controlReply{Message: describe(held), Warnings: append(c.store.Damage(), leftOut(held)...)}, err
}

func (c control) strike(r *http.Request, _ io.Writer) (controlReply, error) {
	var strike protocol.Strike
	if err := json.NewDecoder(r.Body).Decode(&strike); err != nil {
		return controlReply{}, err
	}
	struck, err := c.daily.Strike(r.Context(), strike)
	if err == nil {
		c.log.Info("the operator struck", "player", strike.Player, "result", struck.Message)
	}
	return controlReply{Message: struck.Message}, err
}

func (c control) exportPlayer(r *http.Request, output io.Writer) (controlReply, error) {
	return c.onPlayer(r, "the operator exported a player", func(id string) error {
		return c.accounts.Export(fair.For(r.Context(), fair.Caller{Address: "operator"}), id, c.cores, output)
	})
}

func (c control) deletePlayer(r *http.Request, _ io.Writer) (controlReply, error) {
	return c.onPlayer(r, "the operator deleted a player", func(id string) error { return c.accounts.EraseNow(r.Context(), id) })
}

func (c control) onPlayer(r *http.Request, done string, do func(id string) error) (controlReply, error) {
	var request playerRequest
	err := json.NewDecoder(r.Body).Decode(&request)
	if err == nil {
		err = do(request.Player)
	}
	if err == nil {
		c.log.Info(done, "player", request.Player)
	}
	return controlReply{}, err
}

// stallWriter fails a write that its reader leaves waiting for exportStall.
type stallWriter struct{ w http.ResponseWriter }

func (s stallWriter) Write(p []byte) (int, error) {
	if err := http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(exportStall)); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}
