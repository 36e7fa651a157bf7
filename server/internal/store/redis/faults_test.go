package redis

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/linktest"
	"fortyrace/server/internal/store/redistest"
)

// listen counts a topic's nil notes.
func listen(t testing.TB, s *Store, topic string) *atomic.Int64 {
	t.Helper()
	var hints atomic.Int64
	if _, err := s.Subscribe(t.Context(), topic, func(note []byte) {
		if note == nil {
			hints.Add(1)
		}
	}); err != nil {
		t.Fatal(err)
	}
	return &hints
}

// insist repeats a batch until none of it fails.
func insist(t *testing.T, s *Store, want store.Outcome, batch ...store.Append) {
	t.Helper()
	var results []store.Result
	redistest.Await(t, "an answer", func() bool {
		results = s.Append(t.Context(), batch)
		return !slices.ContainsFunc(results, func(r store.Result) bool { return r.Err != nil })
	})
	if slices.ContainsFunc(results, func(r store.Result) bool { return r.Outcome != want }) {
		t.Fatalf("got %+v, want outcome %d", results, want)
	}
}

// steps is the nth step of many logs.
func steps(logs, n int) (batch []store.Append) {
	for i := range logs {
		batch = append(batch, step(fmt.Sprint("room", i), n))
	}
	return batch
}

func TestAnAppendWhoseReplyWasLostIsStoredOnce(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	link := linktest.Start(t, server.Addr)
	s := open(t, "redis://"+link.Addr)
	insist(t, s, store.Stored, step("room", 1))
	link.LoseReplies()
	if result := try(t, s, step("room", 2)); result.Err == nil || errors.Is(result.Err, store.ErrFull) {
		t.Fatalf("with no reply: %+v", result)
	}
	length := func() any { return server.Do("LLEN", s.keys.log("room")) }
	before := length()
	link.Mend()
	insist(t, s, store.Stored, step("room", 2))
	if before != int64(2) || length() != int64(2) {
		t.Fatalf("the log had %d records, then %d", before, length())
	}
}

func TestARepeatedPushAddsOneItem(t *testing.T) {
	s := open(t, redistest.Start(t).URL)
	for range 2 {
		s.run(t.Context(), pushScript, []string{s.keys.queue("q"), s.keys.pushed("q", "id")}, "item", "")
	}
	if length, err := s.Length(t.Context(), "q"); length != 1 {
		t.Fatal(length, err)
	}
}

func TestASilentSubscriberConnectionIsReplacedAndEveryTopicIsTold(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	link := linktest.Start(t, server.Addr)
	s := open(t, "redis://"+link.Addr)
	one, two := listen(t, s, "one"), listen(t, s, "two")
	link.LoseReplies()
	redistest.Await(t, "the silence to be noticed", func() bool { return s.bus.listening("one") == 0 })
	if _, err := s.Subscribe(t.Context(), "three", func([]byte) {}); err == nil {
		t.Error("subscribed with no connection")
	}
	link.Mend()
	redistest.Await(t, "word of the gap", func() bool { return one.Load() == 1 && two.Load() == 1 })
	insist(t, open(t, server.URL), store.Stored, step("two", 1))
	redistest.Await(t, "a hint", func() bool { return two.Load() == 2 })
}

func TestCallsFailWhileRedisIsAwayAndScriptsReloadAfterwards(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL)
	insist(t, s, store.Stored, steps(perScript+1, 1)...)
	server.Stop()
	for _, result := range s.Append(t.Context(), steps(perScript+1, 2)) {
		if result.Err == nil {
			t.Fatalf("with no Redis: %+v", result)
		}
	}
	if _, err := s.Get(t.Context(), "a"); err == nil || errors.Is(err, store.ErrNotFound) {
		t.Fatalf("with no Redis: %v", err)
	}
	server.Restart()
	insist(t, s, store.Stored, steps(perScript+1, 2)...)
}

func TestAClusterServesWhatItCanWhileANodeIsAway(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	s := open(t, nodes.URL)
	insist(t, s, store.Stored, steps(50, 1)...)
	nodes.Nodes[1].Stop()
	stored := 0
	for _, result := range s.Append(t.Context(), steps(50, 2)) {
		if result.Outcome == store.Stored {
			stored++
		} else if result.Err == nil {
			t.Fatalf("%+v", result)
		}
	}
	if stored == 0 || stored == 50 {
		t.Errorf("%d of 50 were stored", stored)
	}
	nodes.Nodes[1].Restart()
	insist(t, s, store.Stored, steps(50, 2)...)
}

func TestAFailoverThatDropsAWriteShowsAsDivergence(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	a, b := open(t, group.URL), open(t, group.URL)
	heard := listen(t, a, "room")
	insist(t, a, store.Stored, step("room", 1))
	group.CutReplication()
	insist(t, a, store.Stored, step("room", 2))
	group.FailOver()

	// Another server reuses the position, so the lengths agree again.
	other := step("room", 2)
	other.Record.ID = 99
	insist(t, b, store.Stored, other)
	insist(t, a, store.Diverged, step("room", 3))
	redistest.Await(t, "word of the gap", func() bool { return heard.Load() > 0 })
}

func TestAFullRedisRefusesWritesAndChangesNothing(t *testing.T) {
	server := redistest.Start(t)
	s, ctx := open(t, server.URL), t.Context()
	insist(t, s, store.Stored, step("room", 1))
	server.Do("CONFIG", "SET", "maxmemory", "1")
	move, check := step("room", 2), step("room", 2)
	move.Due, check.Record = 1, store.Record{}
	_, swapped := s.Swap(ctx, "a", nil, []byte("x"), 0)
	for i, err := range []error{try(t, s, move).Err, s.Put(ctx, "a", nil, 0), swapped, s.Rank(ctx, "a", 0, store.Ranked{}), s.Insert(ctx, "a", "x"), s.Push(ctx, "a", nil, 0)} {
		if !errors.Is(err, store.ErrFull) {
			t.Errorf("write %d: %v", i, err)
		}
	}
	late := open(t, server.URL)
	insist(t, late, store.Stored, check)
	if keys := server.Do("DBSIZE"); keys != int64(2) {
		t.Errorf("%d keys, beside the format and the log", keys.(int64)-2)
	}
	server.Do("CONFIG", "SET", "maxmemory", "0")
	insist(t, s, store.Stored, move)
	listen(t, late, "room")
}

func TestADamagedLogFailsAlone(t *testing.T) {
	server := redistest.Start(t)
	s := open(t, server.URL)
	server.Do("SET", s.keys.log("room0"), "junk")
	server.Do("RPUSH", s.keys.log("room1"), "junk")
	results := s.Append(t.Context(), steps(3, 1))
	for i, result := range results[:2] {
		if _, err := s.Read(t.Context(), fmt.Sprint("room", i)); !errors.Is(err, store.ErrDamaged) || !errors.Is(result.Err, store.ErrDamaged) {
			t.Errorf("read: %v; append: %+v", err, result)
		}
	}
	if results[2].Outcome != store.Stored {
		t.Errorf("the sound log: %+v", results[2])
	}
}

func TestABatchIsOneScriptAndPublishesOnlyToOtherServers(t *testing.T) {
	server := redistest.Start(t)
	s := open(t, server.URL)
	for _, a := range steps(8, 1) {
		listen(t, s, a.Topic)
	}
	insist(t, s, store.Stored, steps(8, 1)...)
	listen(t, open(t, server.URL), "room3")
	server.Do("CONFIG", "RESETSTAT")
	insist(t, s, store.Stored, steps(8, 2)...)
	stats := server.Do("INFO", "commandstats").(string)
	for _, want := range []string{"evalsha:calls=1,", "lindex:calls=8,", "rpush:calls=8,", "publish:calls=1,"} {
		if !strings.Contains(stats, want) {
			t.Errorf("want %s in\n%s", want, stats)
		}
	}
}

// The two lengths should cost the same.
func BenchmarkAppendOfEight(b *testing.B) {
	s := open(b, redistest.Start(b).URL)
	n := 1
	for _, length := range []int{0, 50_000} {
		for ; n <= length; n++ {
			s.Append(b.Context(), steps(8, n))
		}
		b.Run(fmt.Sprint("length=", length), func(b *testing.B) {
			for ; b.Loop(); n++ {
				if result := s.Append(b.Context(), steps(8, n))[0]; result.Outcome != store.Stored {
					b.Fatalf("%+v", result)
				}
			}
		})
	}
}
