package server

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"fortyrace/server/protocol"
)

// raw makes a request with any headers, given as name and value in turn.
func (n *node) raw(method, path, body string, headers ...string) (response *http.Response, refusal protocol.Error) {
	n.t.Helper()
	request := must(http.NewRequestWithContext(n.t.Context(), method, n.Local+path, strings.NewReader(body)))(n.t)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Add(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		n.t.Fatal(err)
	}
	defer response.Body.Close()
	var failure protocol.Failure
	_ = json.Unmarshal(must(io.ReadAll(response.Body))(n.t), &failure)
	return response, failure.Error
}

func (n *node) status(method, path, body string, headers ...string) int {
	n.t.Helper()
	response, refusal := n.raw(method, path, body, headers...) //nolint:bodyclose // raw has.
	if isAPI := strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ws/"); isAPI && response.StatusCode >= 400 && refusal.Message == "" {
		n.t.Errorf("%s %s failed with %d and no explanation", method, path, response.StatusCode)
	}
	return response.StatusCode
}

func TestWhoMayCallWhichRoute(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	racer, stranger := n.guest("Racer"), n.guest("Stranger")
	running := racer.create(protocol.Choices{Locked: new(true)})
	startRace(racer.join(running.Code))
	over := racer.create(protocol.Choices{})
	a := racer.join(over.Code)
	startRace(a)
	a.send(protocol.Resign{})
	a.phase(protocol.Finished)

	fill := strings.NewReplacer("RUNNING", running.Code, "OVER", over.Code, "WATCH", over.WatchCode, "RACER", racer.Guest.ID)
	tokens := []string{"", racer.Guest.ID + ".forged", stranger.Guest.Token, racer.Guest.Token}
	for _, route := range []struct {
		request, body string
		// want is for no token, a forged one, a stranger and the racer.
		want [4]int
	}{
		{"GET /healthz", "", [4]int{200, 200, 200, 200}},
		{"GET /readyz", "", [4]int{200, 200, 200, 200}},
		{"GET /api/server", "", [4]int{200, 200, 200, 200}},
		{"POST /api/players", `{"name":"A"}`, [4]int{201, 201, 201, 201}},
		{"GET /api/me", "", [4]int{401, 401, 200, 200}},
		{"PATCH /api/me", `{"name":"A"}`, [4]int{401, 401, 200, 200}},
		{"GET /api/me/races", "", [4]int{401, 401, 200, 200}},
		{"GET /api/me/statistics", "", [4]int{401, 401, 200, 200}},
		{"POST /api/me/transfers", "", [4]int{401, 401, 201, 201}},
		{"POST /api/transfers", `{"code":"GUESS"}`, [4]int{404, 404, 404, 404}},
		{"GET /api/rooms", "", [4]int{200, 200, 200, 200}},
		{"POST /api/rooms", "", [4]int{401, 401, 201, 201}},
		{"POST /api/rooms", `{"ghost":{"code":"RUNNING","race":1,"player":"RACER"}}`, [4]int{401, 401, 409, 409}},
		{"POST /api/rooms", `{"ghost":{"code":"WATCH","race":1,"player":"RACER"}}`, [4]int{401, 401, 201, 201}},
		{"POST /api/rooms", `{"carryOn":{"code":"RUNNING","race":1}}`, [4]int{401, 401, 409, 409}},
		{"POST /api/rooms", `{"carryOn":{"code":"OVER","race":1,"player":"RACER"}}`, [4]int{401, 401, 404, 201}},
		{"POST /api/match", "", [4]int{401, 401, 200, 200}},
		{"GET /api/rooms/RUNNING", "", [4]int{200, 200, 200, 200}},
		{"DELETE /api/rooms/RUNNING", "", [4]int{405, 405, 405, 405}},
		{"GET /api/rooms/RUNNING/races/1", "", [4]int{200, 200, 200, 200}},
		{"GET /api/rooms/RUNNING/races/1/replay", "", [4]int{409, 409, 409, 409}},
		{"GET /api/rooms/RUNNING/races/1/results.csv", "", [4]int{409, 409, 409, 409}},
		{"GET /api/rooms/RUNNING/races/1/records/RACER", "", [4]int{409, 409, 409, 409}},
		{"GET /api/rooms/OVER/races/1/replay", "", [4]int{200, 200, 200, 200}},
		{"GET /api/rooms/OVER/races/1/results.csv", "", [4]int{200, 200, 200, 200}},
		{"GET /api/rooms/OVER/races/1/records/RACER", "", [4]int{200, 200, 200, 200}},
		{"GET /ws/OVER", "", [4]int{401, 401, 426, 426}},
		{"GET /ws/RUNNING", "", [4]int{401, 401, 403, 426}},
		{"GET /ws/WATCH", "", [4]int{401, 401, 403, 403}},
		{"GET /ws/RUNNING?role=spectator", "", [4]int{426, 426, 426, 426}},
		{"GET /r/RUNNING", "", [4]int{200, 200, 200, 200}},
		{"GET /metrics", "", [4]int{404, 404, 404, 404}},
		{"GET /debug/pprof/", "", [4]int{404, 404, 404, 404}},
	} {
		method, path, _ := strings.Cut(fill.Replace(route.request), " ")
		var got [4]int
		for i, token := range tokens {
			got[i] = n.status(method, path, fill.Replace(route.body), "Authorization", "Bearer "+token)
		}
		if got != route.want {
			t.Errorf("%s %s gives %v, want %v", route.request, route.body, got, route.want)
		}
	}
}

// reply returns the code that a command is refused with, or "". It follows the
// command with one that is always refused, and whose reply must come later.
func (b *tab) reply(command protocol.Command, spectator bool) (code protocol.Code) {
	const marker = -7
	if spectator {
		b.send(command, protocol.Watch{Player: "nobody"})
	} else {
		b.send(command, protocol.Move{Seq: marker})
	}
	for {
		switch e := b.next().(type) {
		case nil:
			return code
		case protocol.Reject:
			if e.Seq == marker {
				return code
			}
			code = e.Code
		case protocol.Error:
			if e.Code == protocol.NotFound {
				return code
			}
			code = e.Code
		}
	}
}

func TestWhoMaySendWhichMessage(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	const ok, host, no = protocol.Code(""), protocol.NotHost, protocol.Forbidden
	for _, message := range []struct {
		command func(other string) protocol.Command
		phase   protocol.Phase
		// want is for the host, another player and a spectator.
		want [3]protocol.Code
	}{
		{always(protocol.Start{}), protocol.Lobby, [3]protocol.Code{ok, host, no}},
		{always(protocol.Start{}), protocol.Racing, [3]protocol.Code{protocol.WrongPhase, host, no}},
		{always(protocol.Configure{Choices: protocol.Choices{Seats: new(9)}}), protocol.Lobby, [3]protocol.Code{ok, host, no}},
		{always(protocol.Configure{Choices: protocol.Choices{Seats: new(9)}}), protocol.Racing, [3]protocol.Code{protocol.WrongPhase, host, no}},
		{always(protocol.AddBot{Strength: protocol.Easy}), protocol.Lobby, [3]protocol.Code{ok, host, no}},
		{func(other string) protocol.Command { return protocol.Remove{Player: other} }, protocol.Lobby, [3]protocol.Code{ok, host, no}},
		{func(other string) protocol.Command { return protocol.HandOver{Player: other} }, protocol.Lobby, [3]protocol.Code{ok, host, no}},
		{always(protocol.AddTime{Seconds: 60}), protocol.Racing, [3]protocol.Code{ok, host, no}},
		{always(protocol.End{}), protocol.Racing, [3]protocol.Code{ok, host, no}},
		{always(protocol.Ready{Ready: true}), protocol.Lobby, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Sit{Watching: true}), protocol.Lobby, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Leave{}), protocol.Lobby, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Rename{Name: "New"}), protocol.Lobby, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Move{Seq: 1, Moves: []string{"draw"}}), protocol.Racing, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Resign{}), protocol.Lobby, [3]protocol.Code{protocol.NotRacing, protocol.NotRacing, no}},
		{always(protocol.Resign{}), protocol.Racing, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Rematch{}), protocol.Racing, [3]protocol.Code{protocol.WrongPhase, protocol.WrongPhase, no}},
		{always(protocol.Rematch{}), protocol.Finished, [3]protocol.Code{ok, ok, no}},
		{always(protocol.Watch{All: true}), protocol.Racing, [3]protocol.Code{no, no, ok}},
		{always(protocol.Watch{All: true}), protocol.Finished, [3]protocol.Code{ok, ok, ok}},
		{always(protocol.Say{Text: "hi"}), protocol.Lobby, [3]protocol.Code{ok, ok, no}},
		{always(protocol.React{Emoji: "👍"}), protocol.Lobby, [3]protocol.Code{ok, ok, ok}},
		{always(protocol.Ping{}), protocol.Lobby, [3]protocol.Code{ok, ok, ok}},
	} {
		ann, ben := n.guest("Ann"), n.guest("Ben")
		code := ann.create(seed83).Code
		tabs := [3]*tab{ann.join(code), ben.join(code), n.guest("Fan").watch(code)}
		if message.phase != protocol.Lobby {
			startRace(tabs[:2]...)
		}
		if message.phase == protocol.Finished {
			tabs[0].send(protocol.End{})
			tabs[0].phase(protocol.Finished)
		}
		var got [3]protocol.Code
		command := message.command(ben.Guest.ID)
		for i, b := range slices.Backward(tabs[:]) {
			got[i] = b.reply(command, i == 2)
		}
		if got != message.want {
			t.Errorf("%s when %s gives %q, want %q", command.Type(), message.phase, got, message.want)
		}
	}
}

func always(command protocol.Command) func(string) protocol.Command {
	return func(string) protocol.Command { return command }
}

func TestAnotherSitesPageCannotActForAPlayer(t *testing.T) {
	t.Parallel()
	var logs bytes.Buffer
	n := embedded(t).start(func(c *Config) {
		c.PublicURL, c.Logger = "https://cards.example.org", slog.New(slog.NewTextHandler(&logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	response, _ := n.raw(http.MethodPost, "/api/players", "") //nolint:bodyclose // raw has.
	cookie := response.Cookies()[0]
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Errorf("over plain HTTP the cookie is %v", cookie)
	}
	for path, runsScripts := range map[string]bool{"/": true, "/sw.js": true, "/api/server": false, "/static/none.js": false} {
		answer, _ := n.raw(http.MethodGet, path, "") //nolint:bodyclose // raw has.
		policy := answer.Header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || strings.Contains(policy, "script-src") != runsScripts {
			t.Errorf("the content security policy of %s is %q", path, policy)
		}
	}
	code := n.guest("Ann").create(protocol.Choices{}).Code
	for origin, want := range map[string][2]int{
		n.Local:                     {201, 426},
		"https://cards.example.org": {201, 426},
		"https://other.example.org": {403, 403},
		"http://127.0.0.1:1":        {403, 403},
		"null":                      {403, 403},
	} {
		headers := []string{"Origin", origin, "Cookie", cookie.Name + "=" + cookie.Value}
		if got := [2]int{n.status(http.MethodPost, "/api/rooms", "", headers...), n.status(http.MethodGet, "/ws/"+code, "", headers...)}; got != want {
			t.Errorf("a write and a socket from %s get %v, want %v", origin, got, want)
		}
	}
	if got := n.status(http.MethodGet, "/ws/"+code+"?token="+cookie.Value, ""); got != 401 {
		t.Errorf("a token in a URL gets %d", got)
	}
	if n.stop(); logs.Len() == 0 || strings.Contains(logs.String(), cookie.Value) {
		t.Errorf("the logs are %q", logs.String())
	}
}
