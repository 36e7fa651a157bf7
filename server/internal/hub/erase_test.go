package hub

import (
	"testing"
	"time"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func TestThoseInARoomSeeADeletedRivalGoWithoutAsking(t *testing.T) {
	for name, tell := range map[string]func(a *server){
		"by a note":             func(a *server) { a.w.must(AnnounceErased(a.w.Context(), a.link, []string{"bob"})) },
		"after notes were lost": func(a *server) { a.w.must(a.Publish(a.w.Context(), erasedTopic, nil)) },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				a, b := w.serve(), w.serve()
				ann, bob := b.race(roomCode)
				w.must(erased.Mark(w.Context(), a.link, "bob"))
				tell(a)
				pass(time.Second)
				same(w, "the rival", last[protocol.RoomChanged](ann).Room.Players[1].Label, result.FormerName)
				same(w, "his socket", bob.closed(), protocol.CloseLeft)
			})
		})
	}
}

func TestANewcomerIsShownNothingOfADeletedPlayerThoughNoNoteCame(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		bob.send(protocol.Say{Text: "It's me"})
		ann.send(protocol.Say{Text: "Hello"})
		w.must(erased.Mark(w.Context(), s.link, "bob"))

		welcome := last[protocol.Welcome](s.join(roomCode, "cat"))
		same(w, "the rival", welcome.Room.Players[1].Name, result.FormerName)
		if len(welcome.Chat) != 1 || welcome.Chat[0].From.ID != "ann" {
			w.Errorf("the chat is %+v", welcome.Chat)
		}
	})
}

func TestARoomThatIsSavedAfterADeletionIsSavedAgainWithoutTheName(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		w.must(erased.Mark(w.Context(), s.link, "bob"))
		ann.send(protocol.End{})
		pass(time.Second)

		form, err := SavedRooms{s.link}.get(w.Context(), roomCode)
		w.must(err)
		saved, _, err := race.Restore(form)
		w.must(err)
		same(w, "the saved name", saved.Member("bob").Name, result.FormerName)
	})
}

func TestARecheckDoesNotBringADeletedNameBackFromTheLog(t *testing.T) {
	inWorld(t, func(w *world) {
		s, _ := w.serveSharded()
		s.sweep().finishedRace()
		pass(10 * time.Second)
		rooms := SavedRooms{s.link}
		w.must(erased.Mark(w.Context(), s.link, "bob"))
		w.must(rooms.Erase(w.Context(), roomCode, []string{"bob"}))
		pass(3 * time.Minute)

		form, err := rooms.get(w.Context(), roomCode)
		w.must(err)
		saved, _, err := race.Restore(form)
		w.must(err)
		same(w, "the saved name", saved.Member("bob").Name, result.FormerName)
	})
}
