package hub

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"fortyrace/server/protocol"
)

const (
	// An audience up to smallAudience is counted at every arrival. A larger one is counted at each
	// heartbeat, since every change is a frame to all of it.
	smallAudience = 50
	// audienceLease is how long another server's count stands without being repeated.
	audienceLease = 4 * heartbeatPeriod
	// A room's spectators on one server share a rate of chat and reactions, as each goes to them all.
	crowdRate, crowdBurst = 3, 15
)

// audience counts a room's spectators across servers.
type audience struct {
	total  int
	others map[string]remoteCount
	// shared is the count that this server last published.
	shared   int
	chatRate *rate.Limiter
}

type remoteCount struct {
	count int
	at    time.Time
}

type serverSpectators struct {
	Server string `json:"server"`
	Count  int    `json:"count"`
}

// countSpectatorsLocked brings the total up to date, and has a change shown.
func (r *room) countSpectatorsLocked(evenIfLarge bool) {
	a, total := &r.audience, len(r.spectators)
	maps.DeleteFunc(a.others, func(_ string, c remoteCount) bool { return time.Since(c.at) > audienceLease })
	for _, c := range a.others {
		total += c.count
	}
	if total != a.total && (evenIfLarge || total <= smallAudience) {
		a.total = total
		r.scheduleFanOutLocked()
	}
}

func (r *room) publishSpectators() {
	r.mu.Lock()
	r.countSpectatorsLocked(true)
	here, was := len(r.spectators), r.audience.shared
	r.audience.shared = here
	r.mu.Unlock()
	if here > 0 || was > 0 {
		r.publish(busMessage{Audience: &serverSpectators{r.hub.id, here}})
	}
}

func (r *room) receiveSpectators(n serverSpectators) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.audience.others == nil {
		r.audience.others = map[string]remoteCount{}
	}
	r.audience.others[n.Server] = remoteCount{n.Count, time.Now()}
	r.countSpectatorsLocked(false)
}

func (r *room) allowSpectatorChat() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.audience.chatRate == nil {
		r.audience.chatRate = rate.NewLimiter(crowdRate, crowdBurst)
	}
	return r.audience.chatRate.Allow()
}

// Spectators returns how many watch a room, as far as this server has heard.
func (h *Hub) Spectators(code string) (total int) {
	h.inspect(code, func(r *room) { total = r.audience.total })
	return total
}

// AdmitsSpectator returns why Spectate would refuse, so that a socket can be told before its upgrade.
func (h *Hub) AdmitsSpectator(code string) (err error) {
	h.inspect(code, func(r *room) { err = r.admitsSpectatorLocked() })
	return err
}

func (r *room) admitsSpectatorLocked() error {
	if limit := r.hub.MaxSpectators; len(r.spectators) >= limit {
		return protocol.RoomFull.Errorf("This room has its full %d spectators. Try again later.", limit)
	}
	return nil
}

// inspect looks at a room under its lock, if it is in memory.
func (h *Hub) inspect(code string, look func(*room)) {
	h.mu.Lock()
	r := h.rooms[code]
	h.mu.Unlock()
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		look(r)
	}
}
