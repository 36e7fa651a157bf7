//go:build unix

package chaos

import (
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"fortyrace/server/internal/store/linktest"
	"fortyrace/server/internal/store/redistest"
)

const serverCount = 3

// world is three servers on one Redis, and the ways to break them. Faults
// last for a time, which is what the sleeps in this file are.
type world struct {
	redisURL string
	servers  []*process
	// doors are the clients' links to the servers.
	doors []*linktest.Link
	// serverFaults strike one server, and storeFaults strike Redis, once for each storeEvery faults.
	serverFaults, storeFaults []fault
	storeEvery                int

	acks      ackCounter
	failovers failovers
}

// A fault returns once it is over.
type fault struct {
	name   string
	strike func(server int, random *rand.Rand)
}

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

// outage is mostly brief, and now and then outlasts the servers' and clients' patience.
func outage(random *rand.Rand) {
	if random.IntN(12) == 0 {
		time.Sleep(between(random, 3*time.Second, 4*time.Second))
	} else {
		time.Sleep(between(random, 50*time.Millisecond, 600*time.Millisecond))
	}
}

func newWorld(t *testing.T, redisURL func() string) *world {
	w := &world{}
	for i := range serverCount {
		url := redisURL()
		if i == 0 {
			w.redisURL = url
			plantDaily(t, url)
		}
		p := serve(t, "REDIS="+url)
		w.servers, w.doors = append(w.servers, p), append(w.doors, linktest.Start(t, p.addr))
	}
	w.serverFaults = append(linkFaults("clients", w.doors),
		fault{"kill -9", func(i int, _ *rand.Rand) {
			w.servers[i].kill()
			w.servers[i].start()
		}},
		fault{"pause", func(i int, random *rand.Rand) {
			w.servers[i].signal(syscall.SIGSTOP)
			outage(random)
			w.servers[i].signal(syscall.SIGCONT)
		}},
		fault{"wrong clock", func(i int, random *rand.Rand) {
			w.servers[i].kill()
			w.servers[i].startSkewed(between(random, 3*time.Minute, 30*time.Minute) * time.Duration(1-2*random.IntN(2)))
		}})
	return w
}

func linkFaults(to string, links []*linktest.Link) []fault {
	return []fault{
		{"lost replies, " + to, func(i int, random *rand.Rand) {
			links[i].LoseReplies()
			outage(random)
			links[i].Mend()
		}},
		{"latency, " + to, func(i int, random *rand.Rand) {
			links[i].Delay(between(random, 20*time.Millisecond, 200*time.Millisecond))
			outage(random)
			links[i].Mend()
		}},
	}
}

// awaitAcks makes sure that a fault has something to lose: moves that were sent, stored and
// acknowledged during the call. An ack that was already on its way would prove no new write.
func (w *world) awaitAcks(t *testing.T) {
	t.Helper()
	w.acks.reset()
	redistest.Await(t, "the games to go on", func() bool { return w.acks.load() >= 30 })
}

// standaloneWorld has a link between each server and Redis, too. The other
// modes can't, since they tell the servers where their nodes really are.
func standaloneWorld(t *testing.T) *world {
	redis := redistest.Start(t)
	var links []*linktest.Link
	w := newWorld(t, func() string {
		links = append(links, linktest.Start(t, redis.Addr))
		return "redis://" + links[len(links)-1].Addr
	})
	w.serverFaults = append(w.serverFaults, linkFaults("Redis", links)...)
	w.storeEvery, w.storeFaults = 12, []fault{
		{"Redis restart", func(_ int, random *rand.Rand) {
			redis.Stop()
			outage(random)
			redis.Restart()
		}},
		{"Redis pause", func(_ int, random *rand.Rand) { hang(redis, random) }},
	}
	return w
}

// hang pauses a Redis, about as often for longer than the servers wait for it as for less.
func hang(node *redistest.Server, random *rand.Rand) {
	resume := node.Pause()
	time.Sleep(between(random, time.Second, 4*time.Second))
	resume()
}

// noticing is how long a server may take to notice a failover: as long as it is ever paused.
const noticing = 4 * time.Second

// dropWrites has a master take writes that its replica never gets, and then die.
func (w *world) dropWrites(t *testing.T, cut func(), linger time.Duration, master func() *redistest.Server, promote func()) {
	w.failovers.begin()
	cut()
	w.awaitAcks(t)
	time.Sleep(linger)
	master().Stop()
	w.failovers.change(func(f *failover) { f.lossy.to = time.Now() })
	promote()
	w.failovers.change(func(f *failover) { f.settled = time.Now().Add(noticing) })
}

func clusterWorld(t *testing.T) *world {
	cluster := redistest.StartCluster(t)
	w := newWorld(t, func() string { return cluster.URL })
	onMaster := func(name string, strike func(master int, random *rand.Rand)) fault {
		return fault{name, func(_ int, random *rand.Rand) { strike(random.IntN(len(cluster.Nodes)), random) }}
	}
	lossy := onMaster("lossy failover", func(i int, random *rand.Rand) {
		cluster.AwaitReplica(i)
		time.Sleep(time.Until(w.failovers.settled()))
		// The cut lasts long enough for races to end, so that a finish and its result have different fates.
		w.dropWrites(t, func() { cluster.CutReplication(i) }, between(random, time.Second, 3*time.Second),
			func() *redistest.Server { return cluster.Nodes[i] }, func() { cluster.TakeOver(i) })
	})
	w.storeEvery, w.storeFaults = 10, []fault{
		onMaster("master pause", func(i int, random *rand.Rand) { hang(cluster.Nodes[i], random) }),
		lossy,
		onMaster("master restart", func(i int, _ *rand.Rand) {
			node := cluster.Nodes[i]
			node.Restart()
			redistest.Await(t, "the node to serve", func() bool { return node.Says("cluster_state:ok", "CLUSTER", "INFO") })
		}),
		lossy,
		onMaster("graceful failover", func(i int, _ *rand.Rand) { cluster.HandOver(i) }),
	}
	return w
}

func sentinelWorld(t *testing.T) *world {
	group := redistest.StartSentinel(t)
	w := newWorld(t, func() string { return group.URL })
	first := true
	master := func() *redistest.Server {
		master, _ := group.Roles()
		return master
	}
	w.storeEvery, w.storeFaults = 30, []fault{{"lossy failover", func(int, *rand.Rand) {
		if !first {
			group.Rejoin()
			time.Sleep(2 * noticing)
		}
		first = false
		w.dropWrites(t, group.CutReplication, 0, master, group.FailOver)
	}}}
	return w
}

// forgetfulWorld has a store that acknowledges writes which it has only in
// memory, and a fault that is supposed to lose nothing.
func forgetfulWorld(t *testing.T) *world {
	redis := redistest.Start(t, "appendonly no")
	w := newWorld(t, func() string { return redis.URL })
	w.storeEvery, w.storeFaults = 1, []fault{{"Redis restart", func(int, *rand.Rand) {
		redis.Do("SAVE")
		w.awaitAcks(t)
		redis.Restart()
	}}}
	return w
}

// wreak strikes count faults, and returns how many of each. Every server and
// Redis has its own lane, so faults overlap. The seed fixes each lane's faults,
// but not how the lanes interleave.
func (w *world) wreak(t *testing.T, count int) map[string]int {
	var lanes [serverCount + 1][]fault
	struck := map[string]int{}
	for i := range count {
		lane, f := serverCount, w.storeFaults[i%len(w.storeFaults)]
		if n := i - max(count/w.storeEvery, 1); n >= 0 {
			lane, f = n/len(w.serverFaults)%serverCount, w.serverFaults[n%len(w.serverFaults)]
			lane = (lane + n%len(w.serverFaults)) % serverCount
		}
		lanes[lane] = append(lanes[lane], f)
		struck[f.name]++
	}
	var group sync.WaitGroup
	for lane, faults := range lanes {
		random := seeded(lane)
		random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		group.Go(func() {
			for _, f := range faults {
				if lane == serverCount {
					time.Sleep(between(random, 0, time.Duration(min(count, w.storeEvery)-1)*500*time.Millisecond+1))
					w.awaitAcks(t)
				}
				f.strike(lane, random)
				time.Sleep(between(random, 300*time.Millisecond, 1200*time.Millisecond))
			}
		})
	}
	group.Wait()
	return struck
}
