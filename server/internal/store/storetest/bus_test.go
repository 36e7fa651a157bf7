package storetest_test

import (
	"testing"
	"time"

	"fortyrace/server/internal/store"
)

func listen(t *testing.T, s store.Store, topic string) (notes chan string, cancel func()) {
	notes = make(chan string, 99)
	return notes, must(s.Subscribe(t.Context(), topic, func(note []byte) { notes <- shown(note) }))
}

func hears(t *testing.T, notes chan string, want string) {
	t.Helper()
	select {
	case note := <-notes:
		same(t, "note", note, want)
	case <-time.After(30 * time.Second):
		t.Fatalf("never heard %s", want)
	}
}

// settle waits until listener has dealt with what sender has published, as
// far as notes keep their order: on a cluster only within a topic.
func settle(t *testing.T, sender, listener store.Store, topic string) {
	t.Helper()
	notes, _ := listen(t, listener, topic)
	ok(t, sender.Publish(t.Context(), topic, []byte("last")))
	for note := ""; note != `"last"`; note = <-notes {
	}
}

func notesNeverReturnToTheSender(t *testing.T, open func() store.Store) {
	s := open()
	notes, cancel := listen(t, s, "room")
	ok(t, s.Publish(t.Context(), "room", []byte("mine")))
	try(t, s, store.Append{Log: "a", Record: record(1), Topic: "room"})
	// A subscription is confirmed after the messages that came before it.
	listen(t, s, "later")
	cancel()
	same(t, "notes", len(notes), 0)
}

func notesReachOtherServers(t *testing.T, open func() store.Store) {
	a, b, c := open(), open(), open()
	atB, _ := listen(t, b, "room")
	atC, _ := listen(t, c, "room")
	ok(t, a.Publish(t.Context(), "elsewhere", []byte("no")))
	for _, note := range [][]byte{[]byte("\x00hello"), {}, nil} {
		ok(t, a.Publish(t.Context(), "room", note))
		hears(t, atB, shown(note))
		hears(t, atC, shown(note))
	}
}

func appendsHintToOtherServers(t *testing.T, open func() store.Store) {
	a, b := open(), open()
	atB, _ := listen(t, b, "room")
	try(t, a, store.Append{Log: "a", Record: record(1), Topic: "room"})
	hears(t, atB, "nil")
	listen(t, a, "room")
	try(t, a, store.Append{Log: "a", Head: headAt(1), Record: record(2), Topic: "room"})
	hears(t, atB, "nil")

	try(t, a, store.Append{Log: "a", Head: headAt(2), Topic: "room"})
	try(t, a, store.Append{Log: "a", Record: record(9), Topic: "room"})
	ok(t, a.Publish(t.Context(), "room", []byte("no hint before this")))
	hears(t, atB, `"no hint before this"`)
}

func laterSubscriberReplacesTheEarlier(t *testing.T, open func() store.Store) {
	a, b := open(), open()
	first, cancelFirst := listen(t, b, "room")
	second, cancelSecond := listen(t, b, "room")
	cancelFirst()
	ok(t, a.Publish(t.Context(), "room", []byte("one")))
	hears(t, second, `"one"`)
	cancelSecond()
	ok(t, a.Publish(t.Context(), "room", []byte("two")))
	settle(t, a, b, "room")
	same(t, "notes to those who left", len(first)+len(second), 0)
}
