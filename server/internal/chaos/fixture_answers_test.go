//go:build unix

package chaos

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

// answer is what the server that wrote a fixture told someone. Its JSON is in the fixtures.
type answer struct {
	Cookie string `json:",omitempty"`
	Path   string
	Status int
	// Body is JSON without its passing fields, or else text.
	Body any
	// Lasting answers hold on any later date. The others hold for some minutes after the fixture was written.
	Lasting bool `json:",omitempty"`
}

// passingFields go by the clock or the connections, or are worked out in a way that may improve.
var passingFields = []string{"now", "today", "nextAt", "exportedAt", "usedAt", "online", "countdownAt", "proposedStart", "message"}

func ask(t *testing.T, p *process, cookie, path string) answer {
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, p.url()+path, nil))
	if cookie != "" {
		request.Header.Set("Cookie", cookie)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text := must(io.ReadAll(response.Body))
	a := answer{Cookie: cookie, Path: path, Status: response.StatusCode, Body: string(text)}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") {
		must(0, json.Unmarshal(text, &a.Body))
		dropPassing(a.Body)
	}
	return a
}

func dropPassing(value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range passingFields {
			delete(value, name)
		}
		for _, field := range value {
			dropPassing(field)
		}
	case []any:
		for _, item := range value {
			dropPassing(item)
		}
	}
}

// checkAnswers asks again for a while, as a restored store enters its latest results once more, and then moves a merged guest's.
func checkAnswers(t *testing.T, p *process, answers []answer) {
	retries := 10
	for _, want := range answers {
		lost := want.lostIn(ask(t, p, want.Cookie, want.Path))
		for ; lost != "" && retries > 0; retries-- {
			time.Sleep(2 * time.Second)
			lost = want.lostIn(ask(t, p, want.Cookie, want.Path))
		}
		if lost != "" {
			t.Errorf("%s: %s", want.Path, lost)
		}
	}
}

func (want answer) lostIn(got answer) string {
	if got.Status != want.Status {
		return fmt.Sprintf("the status is %d, and was %d: %.300s", got.Status, want.Status, fmt.Sprint(got.Body))
	}
	return difference("", got.Body, want.Body)
}

// difference names the first thing in want that got lacks or has changed. Later versions may add fields.
func difference(at string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for name, field := range want {
				if lost := difference(at+"."+name, got[name], field); lost != "" {
					return lost
				}
			}
			return ""
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i, item := range want {
				if lost := difference(fmt.Sprintf("%s[%d]", at, i), got[i], item); lost != "" {
					return lost
				}
			}
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s is %.300s, and was %.300s", at, fmt.Sprint(got), fmt.Sprint(want))
}

// noteAnswers keeps what the story's people are told of themselves, of their games, and of the paths that it gathered.
func (s *story) noteAnswers() {
	note := func(v visitor, path string, lasting bool) (found bool) {
		a := ask(s.t, s.process, v.cookie, path)
		if !slices.ContainsFunc(s.facts.Answers, func(old answer) bool { return old.Path == path && old.Cookie == v.cookie }) {
			a.Lasting = lasting && a.Status == http.StatusOK
			s.facts.Answers = append(s.facts.Answers, a)
		}
		return a.Status == http.StatusOK
	}
	need := func(v visitor, path string, lasting bool) {
		if !note(v, path, lasting) {
			s.t.Errorf("%s was refused %s", v.Guest.Name, path)
		}
	}
	var anyone visitor
	for _, path := range s.lasting {
		need(anyone, path, true)
	}
	for _, path := range s.current {
		need(s.ann, path, false)
	}
	note(s.hal, "/api/groups/"+s.group, false)
	note(s.eve, "/api/me", false)
	note(s.fay, "/api/me", false)
	for _, v := range []visitor{s.ann, s.ben, s.cat, s.dan, s.gus, s.hal} {
		for path := range strings.FieldsSeq("me me/account me/slips me/rivals") {
			need(v, "/api/"+path, path != "me/rivals" && path != "me/account")
		}
		for path := range strings.FieldsSeq("me/games me/statistics me/summary me/races me/waiting me/export challenges daily/groups daily/calendar") {
			need(v, "/api/"+path, false)
		}
		for _, g := range get[protocol.Games](v, "/api/me/games").Games {
			if g.Kind == protocol.SoloGame && v.Guest == s.ben.Guest {
				continue
			}
			path := fmt.Sprintf("/api/rooms/%s/races/%d", g.Code, g.Race)
			open := note(anyone, path+"/replay", true)
			note(anyone, path+"/records/"+v.Guest.ID, open)
			note(anyone, path+"/results.csv", open)
		}
	}
}
