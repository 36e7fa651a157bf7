package server

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"fortyrace/server/protocol"
)

// bystander starts a race of its own, and returns a check that it still plays.
func (n *node) bystander() (playsOn func()) {
	v := n.guest("Bystander")
	b := v.join(v.create(seed83).Code)
	startRace(b)
	return func() { b.play("draw undo") }
}

func TestAClassOfTwoHundredBehindOneAddressGetsIn(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start()
		teacher := n.guest("Teacher")
		codes := []string{teacher.create(protocol.Choices{}).Code, teacher.create(protocol.Choices{}).Code, teacher.create(protocol.Choices{}).Code}
		var class sync.WaitGroup
		for i := range 200 {
			class.Go(func() {
				pupil := n.anyone()
				if err := pupil.Register(t.Context(), "Sam"); err != nil {
					t.Error(err)
				}
				_, _ = pupil.Room(t.Context(), "BBBBBB") // Each of them mistypes once.
				if conn, err := pupil.Dial(t.Context(), codes[i%3]); err != nil {
					t.Error(err)
				} else {
					t.Cleanup(conn.Close)
				}
			})
		}
		class.Wait()
	})
}

func TestCountsPastTheirLimitsAreRefused(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		code protocol.Code
		// try does the limited thing once more. The bystander has used one of each limit by address.
		try     func(n *node, v visitor, room string) error
		allowed int
	}{
		"guests-per-address": {protocol.RateLimited, func(n *node, _ visitor, _ string) error {
			return n.anyone().Register(t.Context(), "")
		}, 2},
		"rooms-per-player": {protocol.RateLimited, func(_ *node, v visitor, _ string) error {
			_, err := v.Match(t.Context(), "")
			return err
		}, 3},
		"rooms-per-address": {protocol.RateLimited, func(n *node, _ visitor, _ string) error {
			_, err := n.guest("").CreateRoom(t.Context(), protocol.Choices{})
			return err
		}, 2},
		"commands-per-minute": {protocol.RateLimited, func(_ *node, v visitor, room string) error {
			conn, err := v.Dial(t.Context(), room)
			if err == nil {
				conn.Close()
			}
			return err
		}, 4},
		"sockets-per-player":   {protocol.RateLimited, func(_ *node, v visitor, room string) error { return v.tryWatching(room) }, 4},
		"sockets-per-address":  {protocol.RateLimited, func(n *node, _ visitor, room string) error { return n.anyone().tryWatching(room) }, 3},
		"openings-per-player":  {protocol.RateLimited, func(_ *node, v visitor, room string) error { return v.watchAndLeave(room) }, 4},
		"openings-per-address": {protocol.RateLimited, func(n *node, _ visitor, room string) error { return n.anyone().watchAndLeave(room) }, 3},
		"spectators":           {protocol.RoomFull, func(n *node, _ visitor, room string) error { return n.anyone().tryWatching(room) }, 4},
		"reads-per-address": {protocol.RateLimited, func(_ *node, v visitor, room string) error {
			return v.Call(t.Context(), http.MethodGet, "/api/rooms/"+room+"/races/1", nil, nil)
		}, 4},
	} {
		t.Run(name, func(t *testing.T) {
			n := embedded(t).start(limit(name, 4))
			playsOn, v := n.bystander(), n.guest("Ann")
			room := v.create(protocol.Choices{}).Code
			for i := range test.allowed {
				if err := test.try(n, v, room); err != nil {
					t.Fatalf("try %d: %v", i+1, err)
				}
			}
			wantRefusal(t, test.try(n, v, room), test.code)
			playsOn()
		})
	}
}

func (v visitor) tryWatching(code string) error {
	conn, err := v.Watch(v.t.Context(), code)
	if err == nil {
		v.t.Cleanup(conn.Close)
	}
	return err
}

func (v visitor) watchAndLeave(code string) error {
	conn, err := v.Watch(v.t.Context(), code)
	if err == nil {
		conn.Close()
	}
	return err
}

func TestGuessingCodesStopsTheGuesserButNotThoseInTheRoom(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(limit("wrong-codes-per-player", 1), limit("wrong-codes-per-address", 2))
	ann, guesser := n.guest("Ann"), n.guest("Guesser")
	code := ann.create(protocol.Choices{}).Code
	try := func(v visitor, code string, want protocol.Code) {
		t.Helper()
		_, err := v.Room(t.Context(), code)
		wantRefusal(t, err, want)
	}
	try(guesser, "BBBBBB", protocol.NotFound)
	try(guesser, "BBBBBC", protocol.RateLimited)
	try(guesser, code, protocol.RateLimited)
	n.anyone().room(code)
	try(n.anyone(), "BBBBBD", protocol.NotFound)
	try(n.anyone(), code, protocol.RateLimited)
	ann.join(code)
}

func TestForwardedAddressesCountOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	guest := func(n *node, forwarded ...string) int {
		var headers []string
		for _, line := range forwarded {
			headers = append(headers, "X-Forwarded-For", line)
		}
		return n.status(http.MethodPost, "/api/players", "", headers...)
	}
	direct := embedded(t).start(limit("guests-per-address", 1))
	if got := [2]int{guest(direct, "192.0.2.1"), guest(direct, "192.0.2.2")}; got != [2]int{201, 429} {
		t.Errorf("without a trusted proxy: %v", got)
	}
	proxied := embedded(t).start(limit("guests-per-address", 1), func(c *Config) { c.TrustedProxies = []string{"127.0.0.1", "198.51.100.0/24"} })
	got := [6]int{
		guest(proxied, "192.0.2.1"), guest(proxied, "192.0.2.2, 198.51.100.7"),
		guest(proxied, "192.0.2.9", "192.0.2.1"), guest(proxied, "192.0.2.8, 192.0.2.2"),
		guest(proxied, "2001:db8::1"), guest(proxied, "2001:db8::2"),
	}
	if got != [6]int{201, 201, 429, 429, 201, 429} {
		t.Errorf("behind a trusted proxy: %v", got)
	}
}

func TestTooManyMessagesAreRejectedInOrder(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(limit("messages-per-second", 1), limit("talk-per-minute", 1), limit("watches-per-minute", 1))
		playsOn, ann := n.bystander(), n.guest("Ann")
		a := ann.join(ann.create(seed83).Code)
		startRace(a)
		a.send(protocol.Say{Text: "one"})
		a.refused(protocol.Say{Text: "two"}, protocol.RateLimited)
		a.send(protocol.Watch{})
		a.refused(protocol.Watch{}, protocol.RateLimited)

		const sent = 25
		for seq := 1; seq <= sent; seq++ {
			a.send(protocol.Move{Seq: seq, Moves: []string{"draw"}})
		}
		var codes []protocol.Code
		for seq := 1; seq <= sent; {
			switch e := a.next().(type) {
			case protocol.Ack:
				if e.Seq != seq || codes != nil {
					t.Fatalf("reply %d is %+v", seq, e)
				}
				seq++
			case protocol.Reject:
				if codes = append(codes, e.Code); e.Seq != seq || e.Next != seq-len(codes)+1 {
					t.Fatalf("reply %d is %+v", seq, e)
				}
				seq++
			}
		}
		if codes == nil || codes[0] != protocol.RateLimited {
			t.Errorf("the refusals are %v", codes)
		}
		playsOn()
	})
}

func TestBadFramesAreExplainedAndAHugeOneCloses(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + ann.Guest.Token}}}
		ws, _, err := websocket.Dial(t.Context(), n.Local+"/ws/"+ann.create(seed83).Code, options) //nolint:bodyclose // Dial does.
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = ws.CloseNow() }()
		exchange := func(frames ...string) (string, error) {
			for _, frame := range frames {
				_ = ws.Write(t.Context(), websocket.MessageText, []byte(frame))
			}
			_, reply, err := ws.Read(t.Context())
			return string(reply), err
		}
		must(exchange())(t)
		for frame, want := range map[string]string{
			`{"type":`:                            "one JSON object",
			`[1]`:                                 "one JSON object",
			`{"type":"add-time","seconds":"one"}`: `\"seconds\" must be a whole number`,
		} {
			if reply := must(exchange(frame))(t); !strings.Contains(reply, `"bad-request"`) || !strings.Contains(reply, want) {
				t.Errorf("%s gets %s", frame, reply)
			}
		}
		if reply := must(exchange(`{"type":"move","seq":1,"moves":"draw"}`))(t); !strings.HasPrefix(reply, `{"type":"reject","seq":1,"next":1,"code":"illegal-move"`) {
			t.Errorf("a mistyped move gets %s", reply)
		}
		if reply := must(exchange(`{"type":"from-the-future"}`, `{"type":"ping","extra":1}`))(t); !strings.Contains(reply, `"pong"`) {
			t.Errorf("an unknown type or field gets %s", reply)
		}
		if _, err := exchange(strings.Repeat(" ", 17<<10)); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
			t.Errorf("a huge frame gets %v", err)
		}
	})
}

func TestBadBodiesAreExplained(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	token := n.guest("Ann").Guest.Token
	for body, want := range map[string]string{
		`{"seats":"two"}`:           `400 The field "seats" must be a whole number`,
		`{"seed":12345}`:            `400 The field "seed" must be a string`,
		`{"rules":{"build":"odd"}}`: "400 The body can't be read",
		`{"seats":2`:                "400 The body can't be read",
		strings.Repeat(" ", 17<<10): "413 A request's body can have at most 16384 bytes",
	} {
		response, refusal := n.raw(http.MethodPost, "/api/rooms", body, "Authorization", "Bearer "+token) //nolint:bodyclose // raw has.
		if got := fmt.Sprint(response.StatusCode, " ", refusal.Message); !strings.HasPrefix(got, want) {
			t.Errorf("%.30s gets %s", body, got)
		}
	}
}

func TestSlowHeadersAndBodiesAreCutOff(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(limit("header-seconds", 1))
	for sent, want := range map[string]string{
		"GET / HTTP/1.1\r\nHost: x\r\n":                                        "",
		"POST /api/players HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{": "took too long",
	} {
		conn := n.dialRaw(sent)
		if reply, err := io.ReadAll(conn); err != nil || !strings.Contains(string(reply), want) {
			t.Errorf("after %q came %q, %v", sent, reply, err)
		}
	}
}

func (n *node) dialRaw(request string) net.Conn {
	conn := must(net.Dial("tcp", strings.TrimPrefix(n.Local, "http://")))(n.t)
	n.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	must(io.WriteString(conn, request))(n.t)
	return conn
}

func TestAStalledReaderIsClosedWhileItsRoomPlaysOn(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(limit("send-buffer-bytes", 16<<10), limit("talk-per-minute", 1e6), limit("messages-per-second", 1e6))
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{Seed: new("83"), SpectatorChat: new(true)}).Code
		a := ann.join(code)
		startRace(a)

		n.watchRaw(code)
		eventually(t, "the spectator is in", func() bool { return ann.room(code).Spectators == 1 })
		eventually(t, "the spectator is out", func() bool {
			for range 20 {
				a.send(protocol.Say{Text: strings.Repeat("🍀", 500)})
				await[protocol.Chat](a)
			}
			a.play("draw undo")
			return ann.room(code).Spectators == 0
		})
	})
}
