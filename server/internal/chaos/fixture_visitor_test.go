//go:build unix

package chaos

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

// visitor is someone in a fixture's story. Anything that goes wrong for them fails the test.
type visitor struct {
	*client.Client
	site *site
	// cookie is what their browser would send.
	cookie string
}

// localhost is the site's address for passkeys, which no IP address can have.
func (p *process) localhost() string { return strings.Replace(p.url(), "127.0.0.1", "localhost", 1) }

func (s *site) guest(name string, program bool) visitor {
	jar := must(cookiejar.New(nil))
	v := visitor{Client: &client.Client{URL: s.localhost(), HTTP: &http.Client{Jar: jar}}, site: s}
	v.Guest = post[protocol.Guest](v, "/api/players", protocol.NewGuest{Naming: protocol.Naming{Name: name}, Program: program})
	var cookies []string
	for _, cookie := range jar.Cookies(must(url.Parse(v.URL))) {
		cookies = append(cookies, cookie.String())
	}
	v.HTTP, v.cookie = oneShot, strings.Join(cookies, "; ")
	return v
}

// call asks again while a sealed deal is being prepared.
func call[T any](v visitor, method, path string, body any) (result T) {
	v.site.t.Helper()
	var err error
	redistest.Await(v.site.t, path, func() bool {
		err = v.Call(v.site.t.Context(), method, path, body, &result)
		return err == nil || lasting(err)
	})
	if err != nil {
		v.site.t.Fatalf("%s: %s %s: %v", v.Guest.Name, method, path, err)
	}
	return result
}

func get[T any](v visitor, path string) T { return call[T](v, http.MethodGet, path, nil) }

func post[T any](v visitor, path string, body any) T { return call[T](v, http.MethodPost, path, body) }

func (v visitor) do(method, path string, body any) { call[[]byte](v, method, path, body) }

// tab is a visitor's socket, which is read all the time so that it can wait for minutes.
type tab struct {
	visitor
	code     string
	conn     *client.Conn
	seq      int
	verdicts chan protocol.Code
}

func (v visitor) join(code string) *tab {
	t := v.site.t
	b := &tab{visitor: v, code: code, conn: must(v.Dial(t.Context(), code)), verdicts: make(chan protocol.Code, 1)}
	if seq := b.conn.Welcome.Seq; seq != nil {
		b.seq = *seq
	}
	go func() {
		for event, err := b.conn.Next(t.Context()); err == nil; event, err = b.conn.Next(t.Context()) {
			switch event := event.(type) {
			case protocol.Ack:
				b.verdicts <- ""
			case protocol.Reject:
				b.verdicts <- event.Code
			case protocol.Error:
				t.Logf("%s is told: %v", v.Guest.Name, event)
			}
		}
	}()
	return b
}

func (b *tab) send(commands ...protocol.Command) {
	for _, command := range commands {
		must(0, b.conn.Send(b.site.t.Context(), command))
	}
}

// until waits as long as a strict race does for someone idle.
func (b *tab) until(holds func(protocol.Room) bool) protocol.Room {
	for deadline := time.Now().Add(4 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if room := get[protocol.Room](b.visitor, "/api/rooms/"+b.code); holds(room) {
			return room
		} else if time.Now().After(deadline) {
			b.site.t.Fatalf("%s gave up waiting in %+v", b.Guest.Name, room)
		}
	}
}

func (b *tab) phase(phase protocol.Phase) protocol.Room {
	return b.until(func(room protocol.Room) bool { return room.Phase == phase })
}

// try sends a move until the limit on messages lets it through, and reports whether it was played.
func (b *tab) try(move string) bool {
	for ; ; time.Sleep(50 * time.Millisecond) {
		b.send(protocol.Move{Seq: b.seq + 1, Moves: []string{move}})
		if verdict := <-b.verdicts; verdict == "" {
			b.seq++
			return true
		} else if verdict != protocol.RateLimited {
			return false
		}
	}
}

func (b *tab) play(line []engine.Move) {
	b.phase(protocol.Racing)
	for i, move := range line {
		if !b.try(move.String()) {
			b.site.t.Fatalf("%s couldn't play move %d", b.Guest.Name, i+1)
		}
	}
}

// dig plays a secret deal: it draws some cards, and sends home those that can go.
func (b *tab) dig(cards int) {
	b.phase(protocol.Racing)
	for range cards {
		b.try("draw")
		b.try("w-f")
	}
}

func (b *tab) resign() {
	b.send(protocol.Resign{})
	b.until(func(room protocol.Room) bool {
		return slices.ContainsFunc(room.Players, func(p protocol.Player) bool { return p.ID == b.Guest.ID && p.Outcome != "" })
	})
}
