package result

import (
	"slices"

	"fortyrace/server/protocol"
)

// FormerName stands in for the name of a player who has been deleted, or has expired.
const FormerName = "A former player"

// People returns the ids of all whom a result is about: its members but for bots, its ghosts, and whose attempt it was.
func (r *Result) People() []string {
	ids := r.Participants()
	for _, g := range r.Ghosts {
		if g.Player != "" && !slices.Contains(ids, g.Player) {
			ids = append(ids, g.Player)
		}
	}
	return ids
}

// Participants is People without the ghosts.
func (r *Result) Participants() (ids []string) {
	for _, m := range r.Members {
		if m.Bot == "" {
			ids = append(ids, m.ID)
		}
	}
	if r.Attempt != nil && !slices.Contains(ids, r.Attempt.Player) {
		ids = append(ids, r.Attempt.Player)
	}
	return ids
}

// Unname gives some players FormerName. It is for a result that hasn't been returned yet.
func (r *Result) Unname(players []string) {
	for i, m := range r.Members {
		if slices.Contains(players, m.ID) {
			r.Members[i].Name = FormerName
		}
	}
	for i, g := range r.Ghosts {
		if slices.Contains(players, g.Player) {
			r.Ghosts[i].Name = FormerName
		}
	}
}

// GhostViews returns ghosts as they are sent. The names of the living have their numbers already, and former players get theirs here.
func GhostViews(ghosts []Ghost) (views []protocol.Ghost) {
	formers := Labeller{}
	for _, g := range ghosts {
		if g.Name == FormerName {
			g.Name = formers.Label(g.Name)
		}
		views = append(views, g.View())
	}
	return views
}
