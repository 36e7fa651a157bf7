package hub

import (
	"context"
	"slices"
	"strings"
	"time"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// A deleted player leaves the rooms that are in memory when their servers hear of it. That note may be lost or late,
// and other rooms have only their logs. So a room is also screened whenever a visitor asks for it, and after it is saved.

const (
	// erasedTopic carries the ids of deleted players. A room's topic is its code, which has no small letters.
	erasedTopic = "erased"
	// screenTimeout keeps a room going while another part of the store hangs.
	screenTimeout = 2 * time.Second
)

// AnnounceErased tells the other servers of a store to call Erase.
func AnnounceErased(ctx context.Context, bus store.Bus, players []string) error {
	return bus.Publish(ctx, erasedTopic, []byte(strings.Join(players, " ")))
}

// Erase has deleted players taken out of the rooms that this server holds. It doesn't wait for the store.
func (h *Hub) Erase(players []string) {
	for _, r := range h.loaded() {
		r.guard("erasing a player", func() {
			if r.forget(players) {
				r.submit(request{command: race.Erase{Players: players}, background: true})
			}
		})
	}
}

// PublicErasures changes whenever a public room on this server is found to name a deleted player.
func (h *Hub) PublicErasures() int64 { return h.publicErasures.Load() }

func (h *Hub) hearErased(note []byte) {
	players := strings.Fields(string(note))
	h.spawn(func() {
		if len(players) > 0 {
			h.Erase(players)
			return
		}
		for _, r := range h.loaded() { // Notes may have been missed.
			r.guard("screening a room", func() {
				if s := r.state(); s != nil {
					_, _ = r.screen(h.ctx, s) // It fails only for a room that has been dropped.
				}
			})
		}
	})
}

// forget drops some players' lines from the chat's backlog, and reports whether the room's state names any of them.
func (r *room) forget(players []string) (named bool) {
	listed := func(id string) bool { return slices.Contains(players, id) }
	theirs := func(line chatLine) bool { return listed(line.From.ID) }
	r.mu.Lock()
	if slices.ContainsFunc(r.chat, theirs) {
		r.chat = slices.DeleteFunc(slices.Clone(r.chat), theirs)
	}
	s := r.stored.state
	r.mu.Unlock()
	if named = s != nil && slices.ContainsFunc(s.Named(), listed); named && s.Public {
		r.hub.publicErasures.Add(1)
	}
	return named
}

func (r *room) speakers() (ids []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, line := range r.chat {
		if !slices.Contains(ids, line.From.ID) {
			ids = append(ids, line.From.ID)
		}
	}
	return ids
}

// screen erases whoever has been deleted among those whom a state or the chat names, and returns the state after that.
func (r *room) screen(ctx context.Context, s *race.State) (*race.State, error) {
	brief, cancel := context.WithTimeout(ctx, screenTimeout)
	defer cancel()
	gone, err := erased.Among(brief, r.hub.Store, append(s.Named(), r.speakers()...))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.hub.warn("looking for deleted players in a room", err, "room", r.code)
	if len(gone) == 0 {
		return s, nil
	}
	r.forget(gone)
	return r.await(ctx, request{command: race.Erase{Players: gone}, background: true})
}
