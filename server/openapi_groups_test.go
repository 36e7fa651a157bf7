package server

import (
	"time"

	"fortyrace/server/protocol"
)

// club has a group run by two organisers, with a season that finishes.
func (r tour) club(ada visitor) {
	id := ada.foundClub("Club")
	path, hal := "/api/groups/"+id, r.node.guest("Hal")
	ask[protocol.Club](r, ada, "PATCH", path, protocol.Naming{Name: "The club"})
	invite := "?invite=" + ask[protocol.Club](r, ada, "POST", path+"/invitation", nil).Invitation
	call[protocol.Group](hal, "POST", "/api/daily/groups/"+id+"/members"+invite, nil)
	ask[protocol.Club](r, ada, "POST", path+"/organisers/"+hal.Guest.ID, nil)
	ask[protocol.Club](r, ada, "DELETE", path+"/organisers/"+hal.Guest.ID, nil)

	tomorrow := r.site.now().UTC().Add(24 * time.Hour).Format(time.DateOnly)
	terms := protocol.SeasonTerms{Name: "Winter", From: tomorrow, To: tomorrow, TimeZone: "Europe/Paris", Best: new(3)}
	season := "/seasons/" + ask[protocol.Season](r, ada, "POST", path+"/seasons", terms).ID
	ask[protocol.Season](r, ada, "PATCH", "/api"+season, protocol.SeasonTerms{Best: new(0)})
	ask[protocol.SeasonTable](r, r.anyone(), "GET", "/api"+season+invite, nil)
	ask[protocol.Club](r, r.anyone(), "GET", path+invite, nil)
	ask[protocol.EventPage](r, r.anyone(), "GET", path+"/events"+invite, nil)
	ask[protocol.SeasonPage](r, r.anyone(), "GET", path+"/seasons"+invite, nil)
	ask[protocol.Season](r, ada, "DELETE", "/api"+season, nil)
	ask[protocol.Club](r, ada, "DELETE", path+"/events/night/NONE", nil)
	r.get(r.anyone(), "/g", "/g/"+id, "/g/"+id+"/daily", season)
}
