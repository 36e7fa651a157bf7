package hub

import (
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/protocol"
)

// talkRead takes a client's events, and returns the text of all the chat and reactions in them.
func talkRead(c *client) (all string) {
	for _, event := range c.take() {
		switch e := event.(type) {
		case protocol.Welcome:
			for _, line := range e.Chat {
				all += line.Text
			}
		case protocol.Chat:
			all += e.Text
		case protocol.Reaction:
			all += e.Emoji
		}
	}
	return all
}

func TestSpectatorsNeverReadWhatWasSaidInPrivate(t *testing.T) {
	inWorld(t, func(w *world) {
		here, there := w.serve(), w.serve()
		ann, _ := here.raceAgainst(there, roomCode, protocol.Choices{})
		crowd := there.crowd(2*fewSpectators, protocol.Watch{})
		for i, text := range []string{"a", "B", "c", "D"} {
			ann.send(protocol.Configure{Choices: protocol.Choices{SpectatorChat: new(i%2 == 1)}})
			ann.send(protocol.Say{Text: text})
		}
		pass(time.Second)
		same(w, "a crowd, which hears later", talkRead(crowd[0]), "BD")
		same(w, "a new spectator", talkRead(here.spectate(roomCode)), "BD")
		same(w, "one on another server", talkRead(there.spectate(roomCode)), "BD")
		same(w, "a player who reloads", talkRead(there.join(roomCode, "bob")), "aBcD")
	})
}

func TestSomeoneRemovedCanWatchButNeitherChatNorReact(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.raceAgainst(s, roomCode, protocol.Choices{SpectatorChat: new(true)})
		ann.send(protocol.Remove{Player: "bob"})
		bob := &client{w: w}
		var err error
		bob.peer, err = s.Spectate(w.Context(), roomCode, false, person("bob"), bob)
		w.must(err)
		synctest.Wait()
		for _, message := range []protocol.Command{protocol.React{Emoji: "🔥"}, protocol.Say{Text: "hello"}} {
			bob.send(message)
			same(w, "the refusal", last[protocol.Error](bob), errRemoved)
		}
		same(w, "reactions that reach the host", len(heard[protocol.Reaction](ann)), 0)
	})
}
