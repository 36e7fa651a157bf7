package hub

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// benchRoom is a race whose every command is a record of its own: the longest log that its moves can make.
type benchRoom struct {
	b     *testing.B
	store store.Store
	logState
	moves int
}

func eachBenchStore(b *testing.B, run func(*testing.B, store.Store)) {
	b.Run("embedded", func(b *testing.B) { run(b, storetest.Bolt(b)()) })
	b.Run("redis", func(b *testing.B) { run(b, storetest.Redis(b, redis.Options{URL: redistest.Start(b).URL})()) })
}

func newBenchRoom(b *testing.B, st store.Store, code string, players, moves int) *benchRoom {
	setup, err := race.NewSetup(protocol.Choices{Seed: new("83"), CountdownSeconds: new(0), LimitSeconds: new(0)})
	if err != nil {
		b.Fatal(err)
	}
	r := &benchRoom{b: b, store: st, logState: emptyLog(code, 1)}
	r.do(race.Open{Code: code, Setup: setup, Deal: &race.Deal{Seed: *setup.Seed}, Host: race.Person{ID: "0"}})
	for i := range players {
		r.do(race.Join{Person: race.Person{ID: fmt.Sprint(i), Name: "Player"}, Conn: "conn"})
	}
	r.do(race.Act{Player: "0", Conn: "conn", Message: protocol.Start{}})
	for range moves {
		r.move()
	}
	return r
}

var benchMoves = []string{"t2-f", "draw", "draw", "undo", "t2-f", "draw", "draw", "restart"}

func (r *benchRoom) move() {
	m := r.state.Members[r.moves%len(r.state.Members)]
	r.moves++
	move := protocol.Move{Seq: m.Seq + 1, Moves: []string{benchMoves[m.Seq%len(benchMoves)]}}
	r.do(race.Play{Player: m.ID, Conn: "conn", Move: move, MaxMoves: 1 << 30})
}

func (r *benchRoom) do(command race.Command) {
	next, entries, err := race.Decide(r.state, command, time.Now().UnixMilli())
	if err != nil {
		r.b.Fatal(err)
	}
	record := store.Record{ID: rand.Uint64() | 1, Data: race.Encode(nil, entries)}
	if result := r.store.Append(r.b.Context(), []store.Append{{Log: r.log, Head: r.head, Record: record}})[0]; result.Outcome != store.Stored {
		r.b.Fatalf("the append gave %+v", result)
	}
	r.state, r.head = next, r.head.After(record)
}

// BenchmarkColdRoom reads and folds the log of 100 players and 50,000 moves.
func BenchmarkColdRoom(b *testing.B) {
	eachBenchStore(b, func(b *testing.B, st store.Store) {
		r := newBenchRoom(b, st, "COLD", 100, 50_000)
		h := &Hub{Config: Config{Store: st, Log: slog.Default()}}
		b.ReportAllocs()
		for b.Loop() {
			if loaded, err := h.readLatest(b.Context(), "COLD"); err != nil || loaded.head != r.head {
				b.Fatalf("read up to %v of %v: %v", loaded.head, r.head, err)
			}
		}
	})
}

// BenchmarkMoveByLogLength decides and stores one move. Give it -benchtime 1000x, to keep the short log short.
func BenchmarkMoveByLogLength(b *testing.B) {
	eachBenchStore(b, func(b *testing.B, st store.Store) {
		for _, length := range []int{0, 50_000} {
			b.Run(fmt.Sprint("after=", length), func(b *testing.B) {
				r := newBenchRoom(b, st, fmt.Sprint("ROOM", rand.Int()), 4, length)
				b.ReportAllocs()
				for b.Loop() {
					r.move()
				}
			})
		}
	})
}
