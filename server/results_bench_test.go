//go:build unix

package server

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/engine"
	"fortyrace/internal/load"
	"fortyrace/server/client"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// benchSite is a site whose Redis is at hand, or nil on the embedded store.
type benchSite struct {
	*site
	redis *redistest.Server
}

func newBenchSite(b *testing.B, kind string) benchSite {
	if kind == "embedded" {
		return benchSite{site: &site{t: b, open: storetest.Bolt(b)}}
	}
	// Latency tracking takes memory for each command that has been used.
	server := redistest.Start(b, "appendfsync no", "latency-tracking no")
	return benchSite{&site{t: b, open: storetest.Redis(b, redis.Options{URL: server.URL})}, server}
}

var benchStores = []string{"embedded", "redis"}

// unlimited takes every rate and quota out of a benchmark's way.
func unlimited(c *Config) {
	for _, l := range Limits() {
		if strings.Contains(l.Name, "-per-") {
			limit(l.Name, 1e9)(c)
		}
	}
}

// info returns a number from Redis's INFO, and 0 on the embedded store.
func (s benchSite) info(field string) float64 {
	if s.redis == nil {
		return 0
	}
	found := regexp.MustCompile(`(?m)^` + field + `:([0-9.]+)`).FindStringSubmatch(fmt.Sprint(s.redis.Do("INFO")))
	return must(strconv.ParseFloat(found[1], 64))(s.t)
}

// cpu is the seconds that Redis and this process, which has both the server and its client, have used.
func (s benchSite) cpu() float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))(s.t)
	return time.Duration(usage.Utime.Nano()+usage.Stime.Nano()).Seconds() + s.info("used_cpu_user") + s.info("used_cpu_sys")
}

// benchRace seats guests in a new room on a record's deal, and starts it.
func benchRace(b *testing.B, game engine.Record, guests ...visitor) (protocol.Room, []*client.Seat) {
	room := guests[0].create(protocol.Choices{Seed: new(game.Seed.String()), Seats: new(len(guests)), LimitSeconds: new(0)})
	var seats []*client.Seat
	for _, guest := range guests {
		seat := must(guest.Sit(b.Context(), room.Code))(b)
		b.Cleanup(seat.Close)
		seats = append(seats, seat)
	}
	must(0, seats[0].Send(b.Context(), protocol.Start{}))(b)
	for _, seat := range seats {
		must(seat.Deal(b.Context()))(b)
	}
	return room, seats
}

// playAtAHumanPace has every seat send each move as a message, two seconds apart by the site's clock, and then leave.
// The pace matters because a result packs short times into fewer bytes.
func (s benchSite) playAtAHumanPace(seats []*client.Seat, moves []engine.Move) {
	together := func(act func(*client.Seat) error) {
		var all errgroup.Group
		for _, seat := range seats {
			all.Go(func() error { return act(seat) })
		}
		must(0, all.Wait())(s.t)
	}
	for _, move := range moves {
		s.advance(2 * time.Second)
		together(func(seat *client.Seat) error { _, err := seat.Play(s.t.Context(), move); return err })
	}
	together(func(seat *client.Seat) error {
		defer seat.Close()
		_, err := seat.Finish(s.t.Context())
		return err
	})
}

// awaitAllSaved waits until every job is done, and every race's log is in its last hour.
func (n *node) awaitAllSaved() {
	eventually(n.t, "the results are posted and the rooms saved", func() bool {
		saved := true
		must(0, n.store.Scan(n.t.Context(), store.KindLog, "", func(log store.Item) error {
			saved = saved && log.Keep > 0 && log.Keep <= race.LogGrace
			return nil
		}))(n.t)
		return saved
	})
}

// usedMemory is Redis's just after a restart, when it has no buffers or scripts to speak of.
func (s benchSite) usedMemory() float64 {
	s.redis.Restart()
	return s.info("used_memory") - s.info("mem_clients_normal")
}

// expire deletes the keys that have no longer than some time to live.
func (s benchSite) expire(within time.Duration) {
	s.redis.Do("EVAL", `for _, key in ipairs(redis.call('KEYS', '*')) do
		local left = redis.call('PTTL', key)
		if left > 0 and left <= tonumber(ARGV[1]) then redis.call('DEL', key) end
	end return 0`, 0, within.Milliseconds())
}

// BenchmarkStoredGame reports the growth of Redis's memory for each won solo game of 300 one-move messages:
// with its log, once the log's hour is over, and once its room has expired too. Run it with -benchtime 1x.
func BenchmarkStoredGame(b *testing.B) {
	const games = 400
	// A player's indexes cost most at the first game, which makes them, and once Redis no longer keeps them compactly.
	for _, each := range []int{1, 20, 200} {
		b.Run(fmt.Sprint("games-a-player=", each), func(b *testing.B) {
			for b.Loop() {
				s, won := newBenchSite(b, "redis"), load.WonGame(300)
				n := s.start(unlimited)
				var guests []visitor
				for range games / each {
					guests = append(guests, n.guest("Quiet Heron"))
				}
				n.stop()
				before := s.usedMemory()

				n = s.start(unlimited)
				var seats []*client.Seat
				for i := range games {
					_, seat := benchRace(b, won, guests[i/each].at(n))
					seats = append(seats, seat...)
				}
				s.playAtAHumanPace(seats, won.Moves)
				n.awaitAllSaved()
				if stats := call[protocol.Statistics](guests[0].at(n), http.MethodGet, "/api/me/statistics", nil); stats.Variants[0].Won != each {
					b.Fatalf("the statistics are %+v", stats)
				}
				n.stop()

				b.ReportMetric((s.usedMemory()-before)/games, "B/first-hour")
				s.expire(race.LogGrace)
				b.ReportMetric((s.usedMemory()-before)/games, "B/with-room")
				s.expire(2 * DefaultRetention)
				b.ReportMetric((s.usedMemory()-before)/games, "B/for-good")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkStandings reports the CPU of reading a finished race of 100 players and 50,000 moves over HTTP.
func BenchmarkStandings(b *testing.B) {
	for _, kind := range benchStores {
		b.Run(kind, func(b *testing.B) {
			s, won := newBenchSite(b, kind), load.WonGame(300)
			n := s.start(unlimited)
			var guests []visitor
			for i := range 100 {
				guests = append(guests, n.guest(fmt.Sprint("Quiet Heron ", i)))
			}
			room, seats := benchRace(b, won, guests...)
			s.playAtAHumanPace(seats, slices.Concat(won.Moves[:199], []engine.Move{engine.Restart}, won.Moves))
			n.awaitAllSaved()
			n.stop()

			reader, path := s.start(unlimited).anyone(), "/api/rooms/"+room.Code+"/races/1"
			if standings := call[protocol.Room](reader, http.MethodGet, path, nil).Standings; len(standings) != 100 || standings[99].Moves != 500 {
				b.Fatalf("the standings are %+v", standings)
			}
			for _, route := range [][2]string{{"json", path}, {"csv", path + "/results.csv"}} {
				b.Run(route[0], func(b *testing.B) {
					before := s.cpu()
					for b.Loop() {
						must(0, reader.Call(b.Context(), http.MethodGet, route[1], nil, nil))(b)
					}
					b.ReportMetric((s.cpu()-before)*1000/float64(b.N), "cpu-ms/op")
				})
			}
		})
	}
}

// veteran returns a guest with some games behind them, on a server that has just started.
// The first is played, and the rest are copies of its result, ten to a day and each with a time of its own.
// Half of them are lost, and a third are races against three of twenty friends.
func (s benchSite) veteran(b *testing.B, games int) visitor {
	n, won := s.start(unlimited), load.WonGame(300)
	guest := n.guest("Quiet Heron")
	room, seats := benchRace(b, won, guest)
	s.playAtAHumanPace(seats, won.Moves)
	n.awaitAllSaved()
	results := archive.Archive{Store: n.store, Now: func() int64 { return s.now().UnixMilli() }}
	first := must(results.Read(b.Context(), result.ID{WatchCode: room.WatchCode, Race: 1}, archive.AllGames))(b)
	var friends []string
	for range 20 {
		friends = append(friends, n.guest("").Guest.ID)
	}
	var copies errgroup.Group
	copies.SetLimit(64)
	for i := 1; i < games; i++ {
		r := *first
		r.WatchCode, r.Race, r.EndedAt = lobby.NewCode()+lobby.NewCode()[:4], 1+i, first.EndedAt-int64(i)*8_640_000
		if r.Members = slices.Clone(first.Members); i%2 == 1 {
			r.Members[0].Best, r.Members[0].Outcome = i%100, protocol.Resigned
		}
		r.Members[0].ElapsedMs = 300_000 + int64(i)*7919%1_500_000
		for place := 2; place <= 4 && i%3 == 0; place++ {
			r.Kind, r.Members = result.Race, append(r.Members, result.Member{ID: friends[(i+place)%len(friends)], Place: place, Moves: 1, Game: r.Members[0].Game})
		}
		copies.Go(func() error {
			if _, err := results.Put(b.Context(), &r, 0); err != nil {
				return err
			}
			return results.Index(b.Context(), &r)
		})
	}
	must(0, copies.Wait())(b)
	n.stop()
	guest = guest.at(s.start(unlimited))
	if stats := call[protocol.Statistics](guest, http.MethodGet, "/api/me/statistics", nil); stats.Variants[0].Played != games {
		b.Fatalf("the statistics are %+v", stats)
	}
	return guest
}

// BenchmarkMyGames reports the CPU of a request by a player with 1,000 games and by one with 10,000, and their ratio.
// The two take turns, a hundred requests at a time.
func BenchmarkMyGames(b *testing.B) {
	const requests = 100
	for _, kind := range benchStores {
		b.Run(kind, func(b *testing.B) {
			sites := [2]benchSite{newBenchSite(b, kind), newBenchSite(b, kind)}
			players := [2]visitor{sites[0].veteran(b, 1000), sites[1].veteran(b, 10_000)}
			for _, route := range []string{"games", "games?kind=race", "statistics", "summary", "rivals"} {
				b.Run(route, func(b *testing.B) {
					for _, player := range players {
						must(0, player.Call(b.Context(), http.MethodGet, "/api/me/"+route, nil, nil))(b) // This leaves a checkpoint.
					}
					var cpu [2]float64
					for b.Loop() {
						for i, player := range players {
							before := sites[i].cpu()
							for range requests {
								must(0, player.Call(b.Context(), http.MethodGet, "/api/me/"+route, nil, nil))(b)
							}
							cpu[i] += sites[i].cpu() - before
						}
					}
					b.ReportMetric(cpu[0]*1e6/requests/float64(b.N), "cpu-µs/1000-games")
					b.ReportMetric(cpu[1]*1e6/requests/float64(b.N), "cpu-µs/10000-games")
					b.ReportMetric(cpu[1]/cpu[0], "ratio")
					b.ReportMetric(0, "ns/op")
				})
			}
		})
	}
}
